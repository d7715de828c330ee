import { identityOf } from '../../../core/identity.ts';
import { LIGHT_VIEWS, VIEWS } from '../../look.ts';
import { createLayout, type BindingLayout } from '../device/bindings.ts';
import { extendShader } from '../device/extend-shader.ts';
import { perDeviceAndKey, shaderModule } from '../device/per-device.ts';
import { ALPHA_MODES } from '../../raster/scene/alpha.ts';
import type { Batch } from '../gpu-scene/batches.ts';
import { mapsLayout } from '../gpu-scene/map-group.ts';
import { vertexLayouts } from '../gpu-scene/primitives.ts';
import type { Draw } from './draw-list.ts';
import plainCode from '../../raster/shading/forward-plain.wgsl';
import { HIDES_SKY, DEPTH_FORMAT, RADIANCE_FORMAT, MSAA_SAMPLES } from './formats.ts';
import type { PassFrame, ShaderExtension } from './pass.ts';
import { AMBIENT, DRAWS, LIGHTS } from './resources.ts';
import { panoramas } from './sky.ts';

type Constants = Readonly<Record<string, number>>;

/** One of the ways in which a batch is drawn. It is a key, so it holds only what JSON can. */
export interface Technique {
  /** What follows "plain" or "detailed" in the entry point's name. [Fragment] */
  readonly entry?: string;
  /** Whether that uses the lights' overrides, which WebKit refuses for one that does not. [with no `entry`] */
  readonly isLit?: boolean;
  /** Without this it is opaque, and writes depth. With `null` it has no colour target. */
  readonly blend?: GPUBlendState | null;
  /** That of its target, if that is not the colour buffer. It then has no MSAA. */
  readonly format?: GPUTextureFormat;
  readonly cullMode?: GPUCullMode;
  readonly constants?: Constants;
}

export const frameLayouts = perDeviceAndKey((device, added: string) =>
  createLayout(device, [
    { buffer: {} },
    { buffer: { type: 'read-only-storage' } },
    { texture: { sampleType: 'depth', viewDimension: '2d-array' } },
    { texture: { sampleType: 'depth', viewDimension: '2d-array' } },
    { sampler: { type: 'comparison' } },
    { texture: {} },
    { texture: { viewDimension: '2d-array' } },
    { sampler: {} },
    { buffer: {} },
    { buffer: {} },
    ...(JSON.parse(added) as BindingLayout[]),
  ]),
);

export const frameLayout = (device: GPUDevice): GPUBindGroupLayout => frameLayouts(device, '[]');

const TOPOLOGIES = { triangles: 'triangle-list', lines: 'line-list', points: 'point-list' } as const;

/** `null` marks one that the GPU has refused. */
const pipelinesByCode = perDeviceAndKey<string, Map<string, GPURenderPipeline | Promise<unknown> | null>>(
  () => new Map(),
);

/** The forward pass's shader as one frame needs it. Pipelines are compiled in the background, and shared by all scenes. */
export class ForwardShader {
  readonly #group: GPUBindGroup;
  readonly #layout: GPUBindGroupLayout;
  /** These two are unset where the plain shader serves. */
  readonly #code: string | undefined;
  readonly #skyCode: string | undefined;
  readonly #constants: Constants;
  readonly #skyConstants: Constants;
  readonly #key: string;

  constructor(
    private readonly device: GPUDevice,
    private readonly frame: PassFrame,
    private readonly extensions: readonly ShaderExtension[],
  ) {
    const { view } = frame.look;
    const { suns, lamps } = LIGHTS.read(frame);
    const ambient = AMBIENT.find(frame)?.shader;
    const shaded = LIGHT_VIEWS.includes(view);
    // Once a scene has had a lamp its shaders keep that code, so that a lamp which flickers does not switch them.
    const lampCode = shaded ? lamps?.forwardCode : undefined;
    this.#skyCode = shaded && frame.sky.panorama ? panoramas.forwardCode : undefined;
    this.#skyConstants = this.#skyCode ? { PANORAMA: 1 } : {};
    this.#code = ambient?.code ?? lampCode ?? this.#skyCode;
    this.#constants = Object.assign(
      { VIEW: VIEWS.indexOf(view === 'probes' ? 'lit' : view), LAMPS: Number(Boolean(lampCode)) },
      { SUNS: suns.counts.suns, SHADOWED_SUNS: suns.counts.shadowedSuns },
      this.#skyConstants,
      ...[ambient, ...extensions].map((part) => part?.constants),
    ) as Constants;
    this.#key = JSON.stringify(this.#constants);

    const added = extensions.flatMap(({ bindings = [] }) => bindings);
    const layouts = added.map(({ binding, layout }) => ({ binding, visibility: GPUShaderStage.FRAGMENT, ...layout }));
    const layout = (this.#layout = frameLayouts(device, JSON.stringify(layouts)));
    const entries = [...frame.entries, ...added];
    this.#group = added.length ? device.createBindGroup({ layout, entries }) : frame.group;
  }

  /** The same with more laid over it. */
  with(...extensions: ShaderExtension[]): ForwardShader {
    return new ForwardShader(this.device, this.frame, [...this.extensions, ...extensions]);
  }

  /** Draws each batch once for each of its techniques. */
  draw(pass: GPURenderPassEncoder, draws: readonly Draw[], techniquesOf: (batch: Batch) => readonly Technique[]): void {
    const ambient = AMBIENT.find(this.frame);
    pass.setBindGroup(0, this.#group);
    if (ambient) pass.setBindGroup(2, ambient.group);
    // Most batches share their style with others.
    const known = new Map<string, GPURenderPipeline[]>();
    const pipelinesOf = (batch: Batch): GPURenderPipeline[] => {
      const key = batch.styleKey + (batch.extended?.key ?? !batch.maps.cutOutCode);
      const pipelines =
        known.get(key) ?? techniquesOf(batch).flatMap((technique) => this.#pipelineOf(batch, key, technique) ?? []);
      known.set(key, pipelines);
      return pipelines;
    };
    DRAWS.read(this.frame).list.encode(pass, draws, pipelinesOf, true);
  }

  /** Runs an entry point that reads the sky, over the whole picture. */
  fill(pass: GPURenderPassEncoder, entryPoint: string, state: Partial<GPURenderPipelineDescriptor>, outputs = 1): void {
    const pipeline = this.#cached(this.#skyCode, entryPoint, (module) => ({
      layout: this.device.createPipelineLayout({ bindGroupLayouts: [this.#layout] }),
      vertex: { module, entryPoint: 'fullscreen' },
      fragment: {
        module,
        entryPoint,
        targets: Array<GPUColorTargetState>(outputs).fill({ format: RADIANCE_FORMAT }),
        constants: this.#skyConstants,
      },
      ...state,
    }));
    if (!pipeline) return;
    pass.setBindGroup(0, this.#group);
    pass.setPipeline(pipeline);
    pass.draw(3);
  }

  #cached(
    base = plainCode,
    variant: string,
    describe: (module: GPUShaderModule) => GPURenderPipelineDescriptor,
    last: readonly string[] = [],
    lighting = '',
  ): GPURenderPipeline | undefined {
    const { device } = this;
    const code = [...this.extensions.map(({ code }) => code), ...last].reduce(extendShader, base);
    const made = pipelinesByCode(device, code);
    const key = lighting + variant;
    const known = made.get(key);
    const { isUrgent } = this.frame;
    if (!known || (isUrgent && 'then' in known)) {
      const descriptor = describe(shaderModule(device, code));
      // A refusal is met again inside a frame, where recovery learns of it.
      const pipeline =
        isUrgent || known === null
          ? device.createRenderPipeline(descriptor)
          : device.createRenderPipelineAsync(descriptor).then(
              (done) => made.set(key, done),
              () => made.set(key, null),
            );
      made.set(key, pipeline);
    }
    // One for other lights can stand in, so long as it binds the same things.
    const layouts = [this.#layout, AMBIENT.find(this.frame)?.shader.layout ?? this.#layout].map(identityOf);
    return this.frame.standIn(layouts.join() + variant, made.get(key) as GPURenderPipeline | Promise<unknown>);
  }

  #pipelineOf(
    { style, extended, maps, pulling }: Batch,
    styleKey: string,
    technique: Technique,
  ): GPURenderPipeline | undefined {
    const { device } = this;
    const { entry, isLit = !entry, blend, format, cullMode = style.doubleSided ? 'none' : 'back' } = technique;
    // It picks its own samples, in place of alpha to coverage.
    const cutOut = blend === undefined && !entry && !extended && style.maps.length > 0 && maps.cutOutCode;
    const describe = (module: GPUShaderModule): GPURenderPipelineDescriptor => {
      const ambient = AMBIENT.find(this.frame)?.shader.layout;
      const bindGroupLayouts = [this.#layout, extended?.layout ?? mapsLayout(device), ...(ambient ? [ambient] : [])];
      const prefix = style.details ? 'detailed' : 'plain';
      const isOpaque = blend === undefined;
      const alphaToCoverageEnabled = isOpaque && !format && style.alphaMode !== 'opaque';
      return {
        layout: device.createPipelineLayout({
          bindGroupLayouts: pulling?.layouts(bindGroupLayouts) ?? bindGroupLayouts,
        }),
        vertex: { module, entryPoint: `${prefix}Vertex`, buffers: pulling ? [] : vertexLayouts(style.details) },
        primitive: { topology: TOPOLOGIES[style.mode], cullMode, frontFace: style.mirrored ? 'cw' : 'ccw' },
        depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: isOpaque, depthCompare: 'greater-equal' },
        multisample: { count: format ? 1 : MSAA_SAMPLES, alphaToCoverageEnabled: alphaToCoverageEnabled && !cutOut },
        fragment: {
          module,
          entryPoint: cutOut ? 'cutOutFragment' : prefix + (entry ?? 'Fragment'),
          targets:
            blend === null
              ? []
              : [{ format: format ?? RADIANCE_FORMAT, blend: alphaToCoverageEnabled ? HIDES_SKY : blend }],
          constants: {
            ALPHA_MODE: ALPHA_MODES[style.alphaMode],
            ...maps.constants,
            ...extended?.constants,
            ...(isLit && this.#constants),
            UNLIT: Number(style.unlit),
            BLENDS: Number(!isOpaque),
            GLASS: Number(!isOpaque && style.coverage === 'glass'),
            ...technique.constants,
          },
        },
      };
    };
    return this.#cached(
      this.#code ?? extended?.base,
      styleKey + JSON.stringify(technique),
      describe,
      [...(extended?.code ?? [maps.forwardCode, cutOut]), pulling?.forwardCode].filter(
        (code) => typeof code === 'string',
      ),
      this.#key,
    );
  }
}
