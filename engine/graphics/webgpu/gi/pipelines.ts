import { createGroup } from '../device/bindings.ts';
import type { Workgroups } from '../device/compute.ts';
import { perDevice, perDeviceAndKey, shaderModule } from '../device/per-device.ts';
import { frameLayout } from '../passes/forward-pipelines.ts';
import type { PassFrame } from '../passes/pass.ts';

export type Binding = Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>;

export const UNIFORM: Binding = { buffer: {} };
export const READ: Binding = { buffer: { type: 'read-only-storage' } };
export const WRITE: Binding = { buffer: { type: 'storage' } };
export const WORDS: Binding = { texture: { sampleType: 'uint' } };
export const FILTERED: Binding = { texture: {} };
export const UNFILTERED: Binding = { texture: { sampleType: 'unfilterable-float' } };
export const stored = (format: GPUTextureFormat): Binding => ({ storageTexture: { format } });

/** Those of probes/read.wgsl, and of screen/history.wgsl, which adds to them. */
export const PROBE_BINDINGS = [UNIFORM, READ, WRITE, FILTERED, FILTERED];
export const SCREEN_BINDINGS = [...PROBE_BINDINGS, UNIFORM];

type LayoutOf = (device: GPUDevice) => GPUBindGroupLayout;

/** Numbers the bindings in order. */
export const layoutFor = (stages: ('COMPUTE' | 'VERTEX' | 'FRAGMENT')[], bindings: Binding[]): LayoutOf =>
  perDevice((device) => {
    const visibility = stages.reduce((bits, stage) => bits | GPUShaderStage[stage], 0);
    return device.createBindGroupLayout({
      entries: bindings.map((entry, binding) => ({ ...entry, binding, visibility })),
    });
  });

export const computeLayout = (...bindings: Binding[]): LayoutOf => layoutFor(['COMPUTE'], bindings);

interface Bound {
  readonly layout: GPUBindGroupLayout;
  readonly group: GPUBindGroup;
}

/** What a compute pipeline is made of. */
export interface Recipe {
  readonly code: string;
  readonly entryPoint: string;
  /** That of its own bindings, which are group 2, with the renderer's frame as group 0. Without it all is automatic. */
  readonly layout?: LayoutOf;
  /** Groups 1 and 3, for a shader that casts rays. */
  readonly traces?: readonly [tracer: Bound, emitters: Bound];
  readonly constants?: Readonly<Record<string, number>>;
}

const unbound = perDevice((device): Bound => {
  const layout = device.createBindGroupLayout({ entries: [] });
  return { layout, group: createGroup(device, layout, []) };
});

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

function describe(device: GPUDevice, recipe: Recipe): GPUComputePipelineDescriptor {
  const { code, entryPoint, layout, traces: [tracer, emitters] = [unbound(device), unbound(device)] } = recipe;
  const bindGroupLayouts = layout && [frameLayout(device), tracer.layout, layout(device), emitters.layout];
  return {
    label: entryPoint,
    layout: bindGroupLayouts ? device.createPipelineLayout({ bindGroupLayouts }) : 'auto',
    compute: { module: shaderModule(device, code), entryPoint, constants: recipe.constants },
  };
}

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

export type FrameRecipe = Recipe & Required<Pick<Recipe, 'layout'>>;

/** The side of the workgroups of the shaders that run over a picture. */
const SIDE = 8;

/** Dispatches a shader that reads the frame. `size` is its workgroups, or the width and height that it has threads for. */
export type Run = (recipe: FrameRecipe, resources: GPUBindingResource[], size: Workgroups | number[]) => void;

export const runner =
  (device: GPUDevice, pass: GPUComputePassEncoder, frame: PassFrame): Run =>
  (recipe, resources, size) => {
    const [tracer, emitters] = recipe.traces ?? [unbound(device), unbound(device)];
    const own = createGroup(device, recipe.layout(device), resources);
    pass.setPipeline(pipelineOf(device, recipe));
    [frame.group, tracer.group, own, emitters.group].forEach((group, i) => pass.setBindGroup(i, group));
    if (Array.isArray(size)) pass.dispatchWorkgroups(Math.ceil(size[0] / SIDE), Math.ceil(size[1] / SIDE));
    else if (typeof size === 'number') pass.dispatchWorkgroups(size);
    else pass.dispatchWorkgroupsIndirect(size.buffer, size.offset);
  };

/** Encodes a compute pass, whose time has this name in `stats.gpuTime`. */
export function timed(
  device: GPUDevice,
  frame: PassFrame,
  name: string,
  encode: (run: Run, pass: GPUComputePassEncoder) => void,
): void {
  const pass = frame.encoder.beginComputePass(frame.timer.pass(name));
  encode(runner(device, pass, frame), pass);
  pass.end();
}
