import { perDevice, perDeviceAndKey, shaderModule } from '../../gpu/per-device.ts';
import { frameLayout } from '../../render/forward-pipelines.ts';

type Binding = Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>;

export const UNIFORM: Binding = { buffer: {} };
export const READ: Binding = { buffer: { type: 'read-only-storage' } };
export const WRITE: Binding = { buffer: { type: 'storage' } };
export const SURFACES: Binding = { texture: { sampleType: 'uint' } };

/** Numbered in order. */
export const entriesFor = (visibility: GPUShaderStageFlags, bindings: Binding[]): GPUBindGroupLayoutEntry[] =>
  bindings.map((entry, binding) => ({ ...entry, binding, visibility }));

export const computeLayout = (...bindings: Binding[]): ((device: GPUDevice) => GPUBindGroupLayout) =>
  perDevice((device) => device.createBindGroupLayout({ entries: entriesFor(GPUShaderStage.COMPUTE, bindings) }));

const pipelinesOf = perDeviceAndKey<string, Map<string, GPUComputePipeline>>(() => new Map());

/** For a shader that has the renderer's frame as group 0, and `layouts` after it. Made once for each device. */
export function framePipeline(
  device: GPUDevice,
  code: string,
  entryPoint: string,
  layouts: GPUBindGroupLayout[],
  constants: Readonly<Record<string, number>> = {},
): GPUComputePipeline {
  const pipelines = pipelinesOf(device, code);
  const key = entryPoint + JSON.stringify(constants);
  let pipeline = pipelines.get(key);
  if (!pipeline) {
    const layout = device.createPipelineLayout({ bindGroupLayouts: [frameLayout(device), ...layouts] });
    const compute = { module: shaderModule(device, code), entryPoint, constants };
    pipelines.set(key, (pipeline = device.createComputePipeline({ label: entryPoint, layout, compute })));
  }
  return pipeline;
}
