import type { Vec3Like } from '../../../../core/vec3.ts';
import { createGroup, createLayout } from '../../device/bindings.ts';
import type { GpuMemory } from '../../device/memory.ts';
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
export class NoEmitters implements SampledEmitters {
  readonly count = 0;
  readonly leastGlow = Infinity;
  readonly layout: GPUBindGroupLayout;
  readonly group: GPUBindGroup;

  private readonly buffer: GPUBuffer;

  constructor(private readonly memory: GpuMemory) {
    this.layout = emittersLayout(memory.device);
    this.buffer = memory.buffer('no emitters', 64, GPUBufferUsage.STORAGE);
    this.group = createGroup(memory.device, this.layout, [{ buffer: this.buffer }]);
  }

  update(): boolean {
    return false;
  }

  dispose(): void {
    this.memory.free(this.buffer);
  }
}
