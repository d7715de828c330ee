import { acquireTracedWorld } from '../gpu-scene/bvh/traced-world.ts';
import type { Vec3Like } from '../../../core/vec3.ts';
import type { Primitive } from '../../../world/mesh.ts';
import { Change } from '../../../world/change.ts';
import { shapeTriangles } from '../../../world/shape-mesh.ts';
import type { Body } from '../../../world/body.ts';
import type { ChangeList, World } from '../../../world/world.ts';

const RESIZING = Change.Presence | Change.Geometry | Change.Flags;
/** An edit that leaves more than this share of the scene is not worth laying out a full BVH again. */
const SHRUNK = 0.99;

export const primitivesOf = ({ geometry }: Body): readonly Primitive[] =>
  geometry.kind === 'mesh' ? geometry.primitives : [shapeTriangles(geometry).primitive];

/** What the BVH's limits count: parts of bodies, distinct indices and distinct vertices. Also the bodies with `gi`. */
function sizeOf(world: World): number[] {
  const seen = new Set<Primitive>();
  let [parts, indices, vertices, bouncing] = [0, 0, 0, 0];
  for (const body of world.bodies) {
    if (!body.node.shown || !body.flags.visible) continue;
    bouncing += Number(body.flags.gi);
    for (const primitive of primitivesOf(body)) {
      parts++;
      if (seen.has(primitive)) continue;
      seen.add(primitive);
      indices += primitive.indices.length;
      vertices += primitive.positions.length / 3;
    }
  }
  return [parts, indices, vertices, bouncing];
}

/** Knows whether the BVH has room for all that bounces light, even after it has been freed. */
export class BvhRoom {
  /** Set while it has not: why, the scene's size when it was last tried, and its changes since. */
  private overflow: { reason: string; size: number[]; changes: ChangeList } | null = null;

  constructor(
    private readonly device: GPUDevice,
    private readonly world: World,
  ) {}

  /** Names the limit that the scene is past, if any. */
  get lack(): string | undefined {
    return this.overflow?.reason;
  }

  /** Whether the scene has shrunk in any way since room was lacking. Call it in each frame. */
  mayHaveReturned(): boolean {
    if (!this.overflow) return false;
    const { size, changes } = this.overflow;
    const resized = [...changes.bodies.values()].some((change) => change & RESIZING);
    changes.bodies.clear();
    changes.lights.clear();
    const now = resized ? sizeOf(this.world) : size;
    const shrunk = now.some((count, i) => count < SHRUNK * size[i]);
    if (shrunk) this.overflow.size = now;
    return shrunk;
  }

  /** Finds out, and builds no BVH. Call it while a `TriangleTracer` holds one, so that the work is kept. */
  check(eye: Vec3Like): void {
    const { traced, release } = acquireTracedWorld(this.device, this.world);
    let reason = '';
    try {
      traced.update(eye, false);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      reason = error.message;
    } finally {
      release();
    }
    if (![...traced.leftOut].some(({ flags }) => flags.gi)) this.dispose();
    else this.overflow ??= { reason, size: sizeOf(this.world), changes: this.world.watch() };
  }

  dispose(): void {
    if (this.overflow) this.world.unwatch(this.overflow.changes);
    this.overflow = null;
  }
}
