import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import { createRayHit, type RayScene } from '../../rays/ray-scene.ts';
import type { WorldNode } from '../../world/node.ts';
import { TOUCHING } from '../direct/walls.ts';

/** Tells whether straight lines between points are clear. */
export class LineOfSight {
  /** A sound and an ear may lie on a surface. Any other point must keep off one, or a path could slip through it. */
  readonly source: Vec3 = [NaN, NaN, NaN];
  readonly ear: Vec3 = [NaN, NaN, NaN];

  private readonly filter = { flag: 'acoustics' as const, ignore: [] as readonly WorldNode[] };
  private readonly origin: Vec3 = [NaN, NaN, NaN];
  private readonly span: Vec3 = [NaN, NaN, NaN];

  constructor(public rays: RayScene) {}

  set ignore(owners: readonly WorldNode[]) {
    this.filter.ignore = owners;
  }

  clear(from: Vec3Like, to: Vec3Like): boolean {
    return !this.aim(from, to) || !this.rays.anyHit(this.origin, this.span, 1, this.filter);
  }

  /** Where a line is first blocked, if it is. */
  obstacle(from: Vec3Like, to: Vec3Like): { point: Vec3; normal: Vec3 } | null {
    const hit = createRayHit();
    return this.aim(from, to) && this.rays.closestHit(this.origin, this.span, 1, this.filter, hit) ? hit : null;
  }

  private aim(from: Vec3Like, to: Vec3Like): boolean {
    const { origin, span } = this;
    const margin = TOUCHING / vec3.length(vec3.subtract(span, to, from));
    const start = from === this.source || from === this.ear ? margin : -margin;
    const end = to === this.source || to === this.ear ? 1 - margin : 1 + margin;
    vec3.addScaled(origin, from, span, start);
    vec3.scale(span, span, end - start);
    return margin < 0.5;
  }
}
