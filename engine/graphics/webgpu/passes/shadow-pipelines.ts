import { createLayout } from '../device/bindings.ts';
import { perDevice, shaderModule } from '../device/per-device.ts';
import type { Batch } from '../gpu-scene/batches.ts';
import { mapsLayout } from '../gpu-scene/map-group.ts';
import { vertexLayouts } from '../gpu-scene/primitives.ts';
import { DEPTH_FORMAT } from './formats.ts';
import code from '../../raster/lights/solid-caster.wgsl';

interface ShadowPipelines {
  readonly viewLayout: GPUBindGroupLayout;
  /** What the pipelines of all casters have in common. */
  readonly state: Pick<GPURenderPipelineDescriptor, 'layout' | 'depthStencil'>;
  /** A pass can only clear its whole attachment, so a part is cleared by drawing over it. */
  readonly clear: GPURenderPipeline;
  readonly of: (batch: Batch) => GPURenderPipeline[];
}

/** The pipelines that draw into a shadow atlas. Both sides of a surface cast. */
export const shadowPipelines = perDevice((device): ShadowPipelines => {
  const module = shaderModule(device, code);
  const viewLayout = createLayout(device, [
    { buffer: { hasDynamicOffset: true } },
    { buffer: { type: 'read-only-storage' } },
  ]);
  const layout = device.createPipelineLayout({ bindGroupLayouts: [viewLayout, mapsLayout(device)] });
  const depthStencil = { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'greater' } as const;
  const state = { layout, depthStencil };
  const solid = [
    device.createRenderPipeline({ ...state, vertex: { module, entryPoint: 'solid', buffers: vertexLayouts(false) } }),
  ];
  return {
    viewLayout,
    state,
    clear: device.createRenderPipeline({
      layout: 'auto',
      vertex: { module, entryPoint: 'fullscreen' },
      depthStencil: { ...depthStencil, depthCompare: 'always' },
    }),
    // Glass is drawn into the tint map.
    of: (batch) => (batch.style.coverage === 'glass' ? [] : (batch.partial?.castersOf(device, batch) ?? solid)),
  };
});
