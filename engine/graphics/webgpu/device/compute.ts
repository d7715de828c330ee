import { perDeviceAndKey, shaderModule } from './per-device.ts';

const pipelinesOf = perDeviceAndKey<string, Map<string, GPUComputePipeline>>(() => new Map());

/** Made once for each device. Its layout is automatic, so it has only the bindings that the entry point uses. */
export function computePipeline(
  device: GPUDevice,
  code: string,
  entryPoint: string,
  constants: Record<string, number> = {},
): GPUComputePipeline {
  const pipelines = pipelinesOf(device, code);
  const key = entryPoint + JSON.stringify(constants);
  let pipeline = pipelines.get(key);
  if (!pipeline) {
    const compute = { module: shaderModule(device, code), entryPoint, constants };
    pipelines.set(key, (pipeline = device.createComputePipeline({ label: entryPoint, layout: 'auto', compute })));
  }
  return pipeline;
}

/** A number of workgroups, or the place in a buffer where an earlier dispatch has written them. */
export type Workgroups = number | { readonly buffer: GPUBuffer; readonly offset: number };

/** One dispatch with all that it binds, which can be encoded again and again. */
export class Dispatch {
  readonly #group: GPUBindGroup;

  /** `resources` are by binding of group 0, with `null` for those that the entry point does not use. */
  constructor(
    device: GPUDevice,
    private readonly pipeline: GPUComputePipeline,
    resources: readonly (GPUBuffer | GPUTextureView | null)[],
    private readonly workgroups: Workgroups,
  ) {
    const entries = resources.flatMap((bound, binding) =>
      bound ? { binding, resource: 'size' in bound ? { buffer: bound } : bound } : [],
    );
    this.#group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  }

  encode(pass: GPUComputePassEncoder): void {
    const { workgroups } = this;
    pass.setPipeline(this.pipeline);
    pass.setBindGroup(0, this.#group);
    if (typeof workgroups === 'number') pass.dispatchWorkgroups(workgroups);
    else pass.dispatchWorkgroupsIndirect(workgroups.buffer, workgroups.offset);
  }
}
