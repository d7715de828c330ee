import { createLayout } from '../../device/bindings.ts';
import { drawFullscreen } from '../../device/draw-fullscreen.ts';
import { fullscreenPipeline } from '../../device/fullscreen.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { perDevice, perDeviceAndKey, shaderModule } from '../../device/per-device.ts';
import type { Batch } from '../../gpu-scene/batches.ts';
import { mapsLayout } from '../../gpu-scene/map-group.ts';
import { vertexLayouts } from '../../gpu-scene/primitives.ts';
import { coverageConstants } from '../../../raster/shading/coverage.ts';
import type { Draw, DrawList } from '../draw-list.ts';
import type { PassFrame } from '../pass.ts';
import { NO_CASTER } from '../../../raster/ground-shadow/constants.ts';
import heightsCode from '../../../raster/ground-shadow/heights.wgsl';
import occlusionCode from '../../../raster/ground-shadow/occlusion.wgsl';
import smoothCode from '../../../raster/ground-shadow/smooth.wgsl';

/** Where floor.wgsl binds its `Floor`. */
export const FLOOR_BINDING = 11;

const HEIGHTS_FORMAT = 'rgba16float';
const OCCLUSION_FORMAT = 'r16float';
const LEAST: GPUBlendComponent = { operation: 'min', srcFactor: 'one', dstFactor: 'one' };

const heightsLayout = perDevice((device) =>
  createLayout(device, [
    { binding: 1, buffer: { type: 'read-only-storage' } },
    { binding: FLOOR_BINDING, buffer: {} },
  ]),
);

const heightsPipeline = perDeviceAndKey((device, key: string) => {
  const [details, constants] = JSON.parse(key) as [boolean, Record<string, number>];
  const module = shaderModule(device, heightsCode);
  return device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [heightsLayout(device), mapsLayout(device)] }),
    vertex: { module, entryPoint: details ? 'detailedColumn' : 'plainColumn', buffers: vertexLayouts(details) },
    fragment: { module, targets: [{ format: HEIGHTS_FORMAT, blend: { color: LEAST, alpha: LEAST } }], constants },
  });
});

const filterPipeline = perDeviceAndKey((device, code: string) => fullscreenPipeline(device, code, OCCLUSION_FORMAT));

/** How much of the sky is hidden from each point of the floor, worked out from the casters' heights. */
export class OcclusionMap {
  readonly view: GPUTextureView;

  readonly #textures: GPUTexture[];

  constructor(
    private readonly memory: GpuMemory,
    readonly side: number,
  ) {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const create = (size: number, format: GPUTextureFormat): GPUTexture =>
      memory.texture({ label: 'ground shadow', size: [size, size], format, usage });
    this.#textures = [create(2 * side, HEIGHTS_FORMAT), create(side, OCCLUSION_FORMAT), create(side, OCCLUSION_FORMAT)];
    this.view = this.#textures[2].createView();
  }

  encode(
    { encoder, timer }: PassFrame,
    list: DrawList,
    draws: readonly Draw[],
    instances: GPUBuffer,
    floor: GPUBuffer,
  ): void {
    const { device } = this.memory;
    const bind = (layout: GPUBindGroupLayout, binding: number, resource: GPUBindingResource): GPUBindGroup =>
      device.createBindGroup({
        layout,
        entries: [
          { binding, resource },
          { binding: FLOOR_BINDING, resource: { buffer: floor } },
        ],
      });
    const views = this.#textures.map((texture) => texture.createView());

    const pass = encoder.beginRenderPass({
      ...timer.pass('groundShadow'),
      colorAttachments: [
        { view: views[0], clearValue: [NO_CASTER, 0, 0, NO_CASTER], loadOp: 'clear', storeOp: 'store' },
      ],
    });
    pass.setBindGroup(0, bind(heightsLayout(device), 1, { buffer: instances }));
    const known = new Map<string, GPURenderPipeline[]>();
    list.encode(pass, draws, ({ style, styleKey }: Batch) => {
      const pipelines = known.get(styleKey) ?? [
        heightsPipeline(device, JSON.stringify([style.details, coverageConstants(style)])),
      ];
      known.set(styleKey, pipelines);
      return pipelines;
    });
    pass.end();

    [occlusionCode, smoothCode].forEach((code, i) => {
      const pipeline = filterPipeline(device, code);
      const group = bind(pipeline.getBindGroupLayout(0), 0, views[i]);
      drawFullscreen(encoder, views[i + 1], pipeline, group, timer.pass('groundShadow'));
    });
  }

  dispose(): void {
    this.memory.free(...this.#textures);
  }
}
