import type { Vec3Like } from '../../../../core/vec3.ts';
import { createGroup, createLayout } from '../../device/bindings.ts';
import { perDevice } from '../../device/per-device.ts';

export const emittersLayout = perDevice((device) =>
  createLayout(device, [{ visibility: GPUShaderStage.COMPUTE, buffer: { type: 'read-only-storage' } }]),
);

/** The emissive surfaces that are sampled as lights, for emitters.wgsl. */
export interface SampledEmitters {
  /** How many strong emitters give any light. */
  readonly count: number;
  /** A material with `gi` is strong if its emissive channels add up to this. `Infinity` when none is. */
  readonly leastGlow: number;
  readonly layout: GPUBindGroupLayout;
  /** The shaders' group 3. Read it again after each `update`. */
  readonly group: GPUBindGroup;
  /** Takes in the world's changes. Returns whether the light of the strong ones differs. */
  update(origin: Vec3Like): boolean;
  dispose(): void;
}

/** Stands in until their code is fetched. Rays still bring the light of whatever glowing surface they meet. */
export const noEmitters = perDevice((device): SampledEmitters => {
  const layout = emittersLayout(device);
  const buffer = device.createBuffer({ label: 'no emitters', size: 64, usage: GPUBufferUsage.STORAGE });
  const group = createGroup(device, layout, [{ buffer }]);
  return { count: 0, leastGlow: Infinity, layout, group, update: () => false, dispose: () => undefined };
});
