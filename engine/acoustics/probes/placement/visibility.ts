import { ACOUSTIC } from '../../ray-filter.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import { createRayHit, type RayHit, type RayScene } from '../../../rays/ray-scene.ts';

/** The offset, in metres, of the two extra rays of `passes`. No likely wall lies along it. */
const ASIDE: Vec3 = [0.0131, 0.0083, -0.0107];

/** Casts the rays that placing probes needs. */
export class Visibility {
  /** What `cross` last found. */
  readonly hits: RayHit[] = [];

  private readonly hit = createRayHit();
  private readonly origin: Vec3 = [0, 0, 0];
  private readonly direction: Vec3 = [0, 0, 0];

  constructor(private readonly rays: RayScene) {}

  sees(from: Vec3Like, to: Vec3Like): boolean {
    return !this.rays.anyHit(from, vec3.subtract(this.direction, to, from), 1, ACOUSTIC);
  }

  /** Whether a line is clear with a little to spare, which one through a crack or along a joint is not. */
  passes(from: Vec3Like, to: Vec3Like): boolean {
    if (!this.sees(from, to)) return false;
    const { origin, direction } = this;
    return (
      !this.rays.anyHit(vec3.addScaled(origin, from, ASIDE, 1), direction, 1, ACOUSTIC) &&
      !this.rays.anyHit(vec3.addScaled(origin, from, ASIDE, -1), direction, 1, ACOUSTIC)
    );
  }

  /** Finds the closest hit, which the next call overwrites. */
  first(from: Vec3Like, direction: Vec3Like, far: number): RayHit | null {
    return this.rays.closestHit(from, direction, far, ACOUSTIC, this.hit) ? this.hit : null;
  }

  /** How many faces a ray crosses. */
  cross(from: Vec3Like, direction: Vec3Like, far: number): number {
    return this.rays.allHits(from, direction, far, ACOUSTIC, this.hits);
  }
}
