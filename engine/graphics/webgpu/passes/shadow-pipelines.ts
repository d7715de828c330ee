import { createLayout } from '../device/bindings.ts';
import { extendShader } from '../device/extend-shader.ts';
import { perDevice, shaderModule } from '../device/per-device.ts';
import type { Batch, DrawStyle } from '../gpu-scene/batches.ts';
import { mapsLayout } from '../gpu-scene/map-group.ts';
import { vertexLayouts } from '../gpu-scene/primitives.ts';
import { coverageConstants } from './coverage.ts';
import { DEPTH_FORMAT } from './frame.ts';
import code from './shadow-caster.wgsl';

/** The pipelines that draw into a shadow atlas. Both sides of a surface cast. */
export const shadowPipelines = perDevice((device) => {
  const module = shaderModule(device, code);
  const viewLayout = createLayout(device, [
    { buffer: { hasDynamicOffset: true } },
    { buffer: { type: 'read-only-storage' } },
  ]);
  const layout = device.createPipelineLayout({ bindGroupLayouts: [viewLayout, mapsLayout(device)] });
  const depthStencil = { format: DEPTH_FORMAT, depthWriteEnabled: true } as const;

  function create(style: DrawStyle | null, cutOut?: string): GPURenderPipeline {
    const fragment = cutOut
      ? { module: shaderModule(device, extendShader(code, cutOut)), entryPoint: 'cutOutShadow' }
      : { module };
    const entryPoint = !style ? 'solid' : style.details ? 'detailed' : 'plain';
    return device.createRenderPipeline({
      layout,
      vertex: { module, entryPoint, buffers: vertexLayouts(style?.details ?? false) },
      fragment: style ? { ...fragment, targets: [], constants: coverageConstants(style) } : undefined,
      depthStencil: { ...depthStencil, depthCompare: 'greater' },
    });
  }

  const byStyle = new Map<string, GPURenderPipeline[]>();
  return {
    viewLayout,
    /** A pass can only clear its whole attachment, so a part is cleared by drawing over it. */
    clear: device.createRenderPipeline({
      layout: 'auto',
      vertex: { module, entryPoint: 'fullscreen' },
      depthStencil: { ...depthStencil, depthCompare: 'always' },
    }),
    of({ style, maps }: Batch): GPURenderPipeline[] {
      // Glass is drawn into the tint map.
      if (style.coverage === 'glass') return [];
      const solid = style.coverage === 'opaque';
      const cutOut = style.maps.length ? maps.cutOutShadowCode : undefined;
      const key = solid ? '' : `${style.alphaMode} ${style.details} ${style.maps.includes('colorMap')} ${!cutOut}`;
      if (!byStyle.has(key)) byStyle.set(key, [create(solid ? null : style, cutOut)]);
      return byStyle.get(key) as GPURenderPipeline[];
    },
  };
});
