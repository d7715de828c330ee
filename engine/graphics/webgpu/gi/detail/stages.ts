import { perDevice, perDeviceAndKey, shaderModule } from '../../device/per-device.ts';
import { frameLayout } from '../../passes/forward-pipelines.ts';
import type { Tracer } from '../tracer.ts';
import { emittersLayout } from './emitters.ts';
import occlusionCode from './occlusion.wgsl';
import smoothCode from './smooth.wgsl';

export const SITE_FORMAT = 'rgba32uint';
export const HISTORY_FORMAT = 'rgba32float';

/** The layout of stage.wgsl's bindings, and with `history` of area-light.wgsl's too. */
export const stageLayout = perDeviceAndKey((device, history: boolean) => {
  const last = { texture: { sampleType: 'unfilterable-float' } } as const;
  const next = { storageTexture: { format: HISTORY_FORMAT } } as const;
  const bindings = [
    { buffer: {} },
    { texture: { sampleType: 'uint' } },
    { storageTexture: { format: SITE_FORMAT } },
    ...(history ? [last, last, next, next] : []),
  ] as const;
  const visibility = GPUShaderStage.COMPUTE;
  return device.createBindGroupLayout({
    entries: bindings.map((entry, binding) => ({ ...entry, binding, visibility })),
  });
});

const emptyLayout = perDevice((device) => device.createBindGroupLayout({ entries: [] }));

/** Stands in for the tracer's group in the passes that trace nothing. */
export const emptyGroup = perDevice((device) => device.createBindGroup({ layout: emptyLayout(device), entries: [] }));

const pipelinesOf = perDeviceAndKey<string, Map<string, GPUComputePipeline>>(() => new Map());

function stagePipeline(
  device: GPUDevice,
  code: string,
  constants: Readonly<Record<string, number>>,
  layouts = [emptyLayout(device), stageLayout(device, false)],
): GPUComputePipeline {
  const pipelines = pipelinesOf(device, code);
  const key = JSON.stringify(constants);
  let pipeline = pipelines.get(key);
  if (!pipeline) {
    const layout = device.createPipelineLayout({ bindGroupLayouts: [frameLayout(device), ...layouts] });
    pipeline = device.createComputePipeline({ layout, compute: { module: shaderModule(device, code), constants } });
    pipelines.set(key, pipeline);
  }
  return pipeline;
}

export const occlusionPipeline = (device: GPUDevice): GPUComputePipeline => stagePipeline(device, occlusionCode, {});

export const smoothPipeline = (device: GPUDevice, vertical: boolean, lit: boolean): GPUComputePipeline =>
  stagePipeline(device, smoothCode, { VERTICAL: Number(vertical), AREA_LIGHT: Number(lit) });

export const areaLightPipeline = (
  device: GPUDevice,
  { shaders, shadowConstants, layout }: Tracer,
): GPUComputePipeline =>
  stagePipeline(device, shaders.areaLight, shadowConstants, [
    layout,
    stageLayout(device, true),
    emittersLayout(device),
  ]);
