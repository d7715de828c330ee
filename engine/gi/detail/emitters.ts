import type { Vec3Like } from '../../core/vec3.ts';
import { createGroup } from '../../gpu/bindings.ts';
import type { GpuMemory } from '../../gpu/memory.ts';
import { perDevice } from '../../gpu/per-device.ts';
import type { World } from '../../world/world.ts';

export const emittersLayout = perDevice((device) =>
  device.createBindGroupLayout({
    entries: [{ binding: 0, visibility: GPUShaderStage.COMPUTE, buffer: { type: 'read-only-storage' } }],
  }),
);

/** The emissive surfaces that are sampled as lights, for emitters.wgsl. As yet it chooses none. */
export class Emitters {
  count = 0;
  leastGlow = Infinity;
  readonly layout: GPUBindGroupLayout;
  group: GPUBindGroup;
  private readonly buffer: GPUBuffer;

  constructor(
    private readonly memory: GpuMemory,
    readonly world: World,
  ) {
    this.layout = emittersLayout(memory.device);
    this.buffer = memory.buffer('emitters', 256, GPUBufferUsage.STORAGE);
    this.group = createGroup(memory.device, this.layout, [{ buffer: this.buffer }]);
  }

  update(origin: Vec3Like): boolean {
    return origin.length < 0;
  }

  dispose(): void {
    this.memory.free(this.buffer);
  }
}
