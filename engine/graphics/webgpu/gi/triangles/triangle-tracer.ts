import type { Box } from '../../../../core/box.ts';
import type { Vec3Like } from '../../../../core/vec3.ts';
import { warnOnce } from '../../../../core/warn-once.ts';
import { CachedGroup, createGroup } from '../../device/bindings.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { perDevice } from '../../device/per-device.ts';
import { acquireTracedWorld, TRACED_BINDINGS } from '../../gpu-scene/bvh/traced-world.ts';
import type { World } from '../../../../world/world.ts';
import type { Tracer, TracerFrame } from '../tracer.ts';
import { BodyList } from './body-list.ts';
import { LitBodies } from '../../../probes/lit-bodies.ts';
import probeRays from './probe-rays.wgsl';
import siteRays from './site-rays.wgsl';
import { gainTraits, NO_TRAITS } from './traits.ts';

const layoutOf = perDevice((device) => {
  const bindings = [...TRACED_BINDINGS, { buffer: {} }, { texture: { sampleType: 'uint' } } as const];
  return device.createBindGroupLayout({
    entries: bindings.map((entry, binding) => ({ ...entry, binding, visibility: GPUShaderStage.COMPUTE })),
  });
});

/** Traces the scene's own surfaces: plain shapes by formula, and all else through the BVH of its `TracedWorld`. */
export class TriangleTracer implements Tracer {
  readonly name = 'triangles';
  readonly shaders = { probeRays, siteRays };
  readonly layout: GPUBindGroupLayout;
  readonly busy = false;
  constants = NO_TRAITS;

  private readonly hold: ReturnType<typeof acquireTracedWorld>;
  private readonly bodies: LitBodies;
  private readonly list: BodyList;
  private readonly cachedGroup = new CachedGroup();
  private revision = -1;
  private readonly warnOnce: ReturnType<typeof warnOnce>;

  constructor(
    private readonly memory: GpuMemory,
    world: World,
    warn: (message: string) => void,
  ) {
    this.warnOnce = warnOnce(warn);
    this.hold = acquireTracedWorld(memory.device, world, { materials: true });
    this.bodies = new LitBodies(world);
    this.list = new BodyList(memory);
    this.layout = layoutOf(memory.device);
  }

  get screenFirst(): boolean {
    return this.list.hasMeshes;
  }

  get shadowConstants(): Readonly<Record<string, number>> {
    return Object.fromEntries(Object.entries(this.constants).filter(([name]) => name !== 'BOUNCES_TINTED'));
  }

  get group(): GPUBindGroup {
    const { traced } = this.hold;
    const { buffer, texture } = this.list;
    return this.cachedGroup.get([traced.group], () =>
      createGroup(this.memory.device, this.layout, [...traced.resources(), { buffer }, texture.createView()]),
    );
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
    const { traced } = this.hold;
    try {
      traced.update(eye, false);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.warnOnce(`leaves bodies out of bounced light: ${error.message}`, 'bodies');
    }
    const changed = this.bodies.takeChanges();
    // Other holders update it too, and may have moved its origin.
    if (changed.length || this.revision !== traced.revision) {
      this.revision = traced.revision;
      this.list.write(traced, this.bodies.roles);
      const present = changed.filter((body) => this.bodies.roles.has(body));
      this.constants = gainTraits(this.constants, present, this.list);
    }
    if (this.list.hasMeshes) traced.buildBvh();
    return changed.length > 0;
  }

  dispose(): void {
    this.hold.release();
    this.bodies.dispose();
    this.list.dispose();
  }
}
