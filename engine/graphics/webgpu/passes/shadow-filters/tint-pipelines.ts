import { createLayout } from '../../device/bindings.ts';
import { perDevice, shaderModule } from '../../device/per-device.ts';
import type { Batch } from '../../gpu-scene/batches.ts';
import { mapsLayout } from '../../gpu-scene/map-group.ts';
import { vertexLayouts } from '../../gpu-scene/primitives.ts';
import { materialConstants } from '../../../raster/shading/coverage.ts';
import code from './tint-caster.wgsl';

export const TINT_FORMAT = 'rgba16float';

const BLEND: GPUBlendState = {
  color: { srcFactor: 'dst', dstFactor: 'zero' },
  alpha: { operation: 'max', srcFactor: 'one', dstFactor: 'one' },
};

/** The pipelines that draw into the tint map. */
export const tintPipelines = perDevice((device) => {
  const module = shaderModule(device, code);
  const drawLayout = createLayout(device, [
    { buffer: { hasDynamicOffset: true } },
    { buffer: { type: 'read-only-storage' } },
    { texture: { sampleType: 'depth', viewDimension: '2d-array' } },
  ]);
  const layout = device.createPipelineLayout({ bindGroupLayouts: [drawLayout, mapsLayout(device)] });
  const byStyle = new Map<string, GPURenderPipeline[]>();
  return {
    drawLayout,
    clear: device.createRenderPipeline({
      layout: 'auto',
      vertex: { module, entryPoint: 'fullscreen' },
      fragment: { module, entryPoint: 'clear', targets: [{ format: TINT_FORMAT }] },
    }),
    of({ style }: Batch): GPURenderPipeline[] {
      const { details } = style;
      const constants = materialConstants(style);
      const key = JSON.stringify([details, constants]);
      const pipelines = byStyle.get(key) ?? [
        device.createRenderPipeline({
          layout,
          vertex: { module, entryPoint: details ? 'detailed' : 'plain', buffers: vertexLayouts(details) },
          fragment: { module, entryPoint: 'tint', targets: [{ format: TINT_FORMAT, blend: BLEND }], constants },
        }),
      ];
      byStyle.set(key, pipelines);
      return pipelines;
    },
  };
});
