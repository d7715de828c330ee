import type { Box } from '../../core/box.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import type { GpuMemory } from '../../gpu/memory.ts';
import { acquireTracedWorld } from '../../resident/bvh/traced-world.ts';
import type { World } from '../../world/world.ts';
import type { Tracer, TracerFrame } from '../tracer.ts';
import areaLight from './area-light.wgsl';
import { LitBodies } from './lit-bodies.ts';
import probeRays from './probe-rays.wgsl';

/** Traces the scene's own surfaces, through the trees of its `TracedWorld`. */
export class TriangleTracer implements Tracer {
  readonly shaders = { probeRays, areaLight };
  readonly constants = {};
  readonly busy = false;

  private readonly hold: ReturnType<typeof acquireTracedWorld>;
  private readonly bodies: LitBodies;
  private warned = false;

  constructor(
    memory: GpuMemory,
    world: World,
    private readonly warn: (message: string) => void,
  ) {
    this.hold = acquireTracedWorld(memory.device, world, { materials: true });
    this.bodies = new LitBodies(world);
  }

  get layout(): GPUBindGroupLayout {
    return this.hold.traced.layout;
  }

  get group(): GPUBindGroup {
    return this.hold.traced.group;
  }

  get origin(): Vec3Like {
    return this.hold.traced.origin;
  }

  get bounds(): Readonly<Box> {
    return this.bodies.bounds;
  }

  get sharedBytes(): number {
    return this.hold.traced.bytes;
  }

  update({ eye }: TracerFrame): boolean {
    try {
      this.hold.traced.update(eye);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      // Not from inside the frame, since a listener may change the scene.
      if (!this.warned) queueMicrotask(() => this.warn(`leaves bodies out of bounced light: ${error.message}`));
      this.warned = true;
    }
    return this.bodies.takeChanges().length > 0;
  }

  dispose(): void {
    this.hold.release();
    this.bodies.dispose();
  }
}
