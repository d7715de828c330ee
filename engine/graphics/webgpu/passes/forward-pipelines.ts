import { createLayout } from '../device/bindings.ts';
import { perDevice, perDeviceAndKey, shaderModule } from '../device/per-device.ts';
import type { Batch, DrawStyle } from '../gpu-scene/batches.ts';
import { mapsLayout } from '../gpu-scene/map-group.ts';
import { vertexLayouts } from '../gpu-scene/primitives.ts';
import { materialConstants } from './coverage.ts';
import plainCode from './forward.wgsl';
import { COLOR_ALONE, DEPTH_FORMAT, RADIANCE_FORMAT, MSAA_SAMPLES } from './frame.ts';
import { LIGHT_VIEWS, VIEWS, type View } from '../../look.ts';

/** What the forward pass is built from in place of forward.wgsl. */
export interface AmbientShader {
  /** Imports shading.wgsl and lamp-lighting.wgsl, and declares `ambientLight`. Each text is one set of pipelines. */
  readonly code: string;
  /** Values for its own overrides. */
  readonly constants: Readonly<Record<string, number>>;
  /** The layout of its bindings, which are group 2. */
  readonly layout: GPUBindGroupLayout;
}

/** What a scene has, and so what its shaders are built with. */
export interface SceneTraits {
  readonly view: View;
  readonly suns: number;
  readonly shadowedSuns: number;
  readonly lamps: boolean;
  readonly panorama: boolean;
  /** Whether they are for the draws that follow the sky's. */
  readonly seeThrough: boolean;
}

export const frameLayout = perDevice((device) =>
  createLayout(device, [
    { buffer: {} },
    { buffer: { type: 'read-only-storage' } },
    { texture: { sampleType: 'depth' } },
    { texture: { sampleType: 'depth' } },
    { sampler: { type: 'comparison' } },
    { texture: {} },
    { texture: { viewDimension: '2d-array' } },
    { sampler: {} },
  ]),
);

const blending = (srcFactor: GPUBlendFactor, dstFactor: GPUBlendFactor): GPUBlendState => ({
  color: { srcFactor, dstFactor },
  alpha: { srcFactor: 'zero', dstFactor },
});
const OVER = blending('one', 'one-minus-src-alpha');
const MULTIPLY = blending('zero', 'src');

const TOPOLOGIES = { triangles: 'triangle-list', lines: 'line-list', points: 'point-list' } as const;

function createPipelines(
  device: GPUDevice,
  traits: SceneTraits,
  style: DrawStyle,
  code: string,
  ambient?: AmbientShader,
): GPURenderPipeline[] {
  const module = shaderModule(device, code);
  const bindGroupLayouts = [frameLayout(device), mapsLayout(device), ...(ambient ? [ambient.layout] : [])];
  const layout = device.createPipelineLayout({ bindGroupLayouts });
  const prefix = style.details ? 'detailed' : 'plain';
  const shaded = LIGHT_VIEWS.includes(traits.view);
  // Glass is tinted, then has its reflections added: one blend cannot do both.
  const blends = !traits.seeThrough
    ? [undefined]
    : style.coverage === 'blend'
      ? [OVER]
      : shaded
        ? [MULTIPLY, OVER]
        : [undefined];
  // What is seen through shows its far side first.
  const cullModes: GPUCullMode[] = !style.doubleSided ? ['back'] : blends[0] ? ['front', 'back'] : ['none'];

  const alphaToCoverageEnabled = !blends[0] && style.alphaMode !== 'opaque';
  const writeMask = alphaToCoverageEnabled ? COLOR_ALONE : GPUColorWrite.ALL;

  const create = (cullMode: GPUCullMode, blend?: GPUBlendState): GPURenderPipeline =>
    device.createRenderPipeline({
      layout,
      vertex: { module, entryPoint: `${prefix}Vertex`, buffers: vertexLayouts(style.details) },
      primitive: { topology: TOPOLOGIES[style.mode], cullMode, frontFace: style.mirrored ? 'cw' : 'ccw' },
      depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: !blend, depthCompare: 'greater-equal' },
      multisample: { count: MSAA_SAMPLES, alphaToCoverageEnabled },
      fragment: {
        module,
        entryPoint: `${prefix}Fragment`,
        targets: [{ format: RADIANCE_FORMAT, blend, writeMask }],
        constants: {
          ...materialConstants(style),
          ...ambient?.constants,
          VIEW: VIEWS.indexOf(traits.view),
          SUNS: traits.suns,
          SHADOWED_SUNS: traits.shadowedSuns,
          LAMPS: Number(traits.lamps),
          PANORAMA: Number(traits.panorama),
          UNLIT: Number(style.unlit),
          BLENDS: Number(Boolean(blend)),
          TINTS: Number(blend === MULTIPLY),
        },
      },
    });
  return cullModes.flatMap((cullMode) => blends.map((blend) => create(cullMode, blend)));
}

const pipelinesByCode = perDeviceAndKey<string, Map<string, GPURenderPipeline[]>>(() => new Map());

/** Gives the passes that draw a batch, in order. They are compiled on first use and shared by all scenes. */
export function forwardPipelines(
  device: GPUDevice,
  traits: SceneTraits,
  ambient?: AmbientShader,
  lampCode?: string,
): (batch: Batch) => GPURenderPipeline[] {
  const code = ambient?.code ?? lampCode ?? plainCode;
  const made = pipelinesByCode(device, code);
  const traitsKey = Object.values({ ...traits, ...ambient?.constants }).join();
  return ({ style, styleKey }) => {
    const key = `${traitsKey} ${styleKey}`;
    if (!made.has(key)) made.set(key, createPipelines(device, traits, style, code, ambient));
    return made.get(key) as GPURenderPipeline[];
  };
}

/** Draws the sky wherever nothing opaque was drawn. */
export const backgroundPipeline = perDeviceAndKey((device, panorama: boolean) => {
  const module = shaderModule(device, plainCode);
  return device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [frameLayout(device)] }),
    vertex: { module, entryPoint: 'fullscreen' },
    depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: false, depthCompare: 'equal' },
    multisample: { count: MSAA_SAMPLES },
    fragment: {
      module,
      entryPoint: 'background',
      targets: [{ format: RADIANCE_FORMAT }],
      constants: { PANORAMA: Number(panorama) },
    },
  });
});
