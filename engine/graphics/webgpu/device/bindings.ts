export type BindingLayout = Partial<GPUBindGroupLayoutEntry>;

/** Numbers its bindings in order and shows them to every stage, unless they say otherwise. */
export const createLayout = (device: GPUDevice, bindings: BindingLayout[]): GPUBindGroupLayout =>
  device.createBindGroupLayout({
    entries: bindings.map((entry, binding) => ({
      visibility: GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT | GPUShaderStage.COMPUTE,
      binding,
      ...entry,
    })),
  });

export const createGroup = (
  device: GPUDevice,
  layout: GPUBindGroupLayout,
  resources: GPUBindingResource[],
): GPUBindGroup =>
  device.createBindGroup({ layout, entries: resources.map((resource, binding) => ({ binding, resource })) });

/** A bind group that is made again only when one of the things that it binds was replaced. */
export class CachedGroup {
  #inputs: readonly unknown[] = [];
  #group: GPUBindGroup | null = null;

  get(inputs: readonly unknown[], create: () => GPUBindGroup): GPUBindGroup {
    if (!this.#group || inputs.some((input, i) => input !== this.#inputs[i])) this.#group = create();
    this.#inputs = inputs;
    return this.#group;
  }
}
