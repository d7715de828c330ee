import { extendShader } from '../../device/extend-shader.ts';
import { perDevice, shaderModule } from '../../device/per-device.ts';
import type { DrawStyle } from '../../../raster/scene/batches.ts';
import type { Batch } from '../../gpu-scene/batches.ts';
import { vertexLayouts } from '../../gpu-scene/primitives.ts';
import { coverageConstants } from '../../../raster/shading/coverage.ts';
import code from '../../../raster/lights/shadow-caster.wgsl';
import { shadowPipelines } from '../shadow-pipelines.ts';

const casters = perDevice((device) => {
  function create(style: DrawStyle, cutOut?: string): GPURenderPipeline {
    const module = shaderModule(device, cutOut ? extendShader(code, cutOut) : code);
    const entryPoint = cutOut ? 'cutOutShadow' : 'stipple';
    return device.createRenderPipeline({
      ...shadowPipelines(device).state,
      vertex: { module, entryPoint: style.details ? 'detailed' : 'plain', buffers: vertexLayouts(style.details) },
      fragment: { module, entryPoint, targets: [], constants: coverageConstants(style) },
    });
  }

  const byStyle = new Map<string, GPURenderPipeline[]>();
  return ({ style, maps }: Batch): GPURenderPipeline[] => {
    const cutOut = style.maps.length ? maps.cutOutShadowCode : undefined;
    const key = `${style.alphaMode} ${style.details} ${style.maps.includes('colorMap')} ${!cutOut}`;
    if (!byStyle.has(key)) byStyle.set(key, [create(style, cutOut)]);
    return byStyle.get(key) as GPURenderPipeline[];
  };
});

export const castersOf = (device: GPUDevice, batch: Batch): GPURenderPipeline[] => casters(device)(batch);
