import { perDevice, perDeviceAndKey, shaderModule } from '../../device/per-device.ts';
import { frameLayout } from '../../passes/forward-pipelines.ts';

type Binding = Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>;

export const UNIFORM: Binding = { buffer: {} };
export const READ: Binding = { buffer: { type: 'read-only-storage' } };
export const WRITE: Binding = { buffer: { type: 'storage' } };
export const GBUFFER: Binding = { texture: { sampleType: 'uint' } };

/** Numbers the bindings in order. */
export const entriesFor = (visibility: GPUShaderStageFlags, bindings: Binding[]): GPUBindGroupLayoutEntry[] =>
  bindings.map((entry, binding) => ({ ...entry, binding, visibility }));

export const computeLayout = (...bindings: Binding[]): ((device: GPUDevice) => GPUBindGroupLayout) =>
  perDevice((device) => device.createBindGroupLayout({ entries: entriesFor(GPUShaderStage.COMPUTE, bindings) }));

/** What a compute pipeline is made of. */
export interface Recipe {
  readonly code: string;
  readonly entryPoint: string;
  /**
   * The layouts of the bind groups after the renderer's frame, which is group 0. Without them the layout is automatic.
   */
  readonly layouts?: GPUBindGroupLayout[];
  readonly constants?: Readonly<Record<string, number>>;
}

interface Made {
  pipeline?: GPUComputePipeline;
  compiling?: Promise<unknown>;
}

const madeOf = perDeviceAndKey<string, Map<string, Made>>(() => new Map());

function madeFrom(device: GPUDevice, { code, entryPoint, constants }: Recipe): Made {
  const all = madeOf(device, code);
  const key = entryPoint + JSON.stringify(constants ?? {});
  if (!all.has(key)) all.set(key, {});
  return all.get(key) as Made;
}

const describe = (
  device: GPUDevice,
  { code, entryPoint, layouts, constants }: Recipe,
): GPUComputePipelineDescriptor => ({
  label: entryPoint,
  layout: layouts ? device.createPipelineLayout({ bindGroupLayouts: [frameLayout(device), ...layouts] }) : 'auto',
  compute: { module: shaderModule(device, code), entryPoint, constants },
});

/** Made once for each device. */
export const pipelineOf = (device: GPUDevice, recipe: Recipe): GPUComputePipeline =>
  (madeFrom(device, recipe).pipeline ??= device.createComputePipeline(describe(device, recipe)));

/** Has it ready for `pipelineOf`, which compiles one at a time, while this uses the browser's other threads. */
export async function compileAhead(device: GPUDevice, recipe: Recipe): Promise<void> {
  const made = madeFrom(device, recipe);
  if (made.pipeline) return;
  made.compiling ??= device.createComputePipelineAsync(describe(device, recipe)).then(
    (pipeline) => (made.pipeline ??= pipeline),
    // `pipelineOf` then meets the same error, and the device reports it.
    () => null,
  );
  await made.compiling;
}
