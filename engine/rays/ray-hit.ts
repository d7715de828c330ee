import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Body } from '../world/body.ts';
import type { WorldNode } from '../world/node.ts';

export interface RayFilter {
  /** The flag that a body needs in order to be hit; `null` for every body. */
  readonly flag: 'visible' | 'acoustics' | 'collision' | null;
  /** Rays pass through the bodies whose `owner` is one of these. */
  readonly ignore: readonly WorldNode[];
}

/** A query fills one in, so that a ray allocates nothing. */
export interface RayHit {
  body: Body;
  /** The index of a mesh's primitive; 0 for a shape. */
  part: number;
  distance: number;
  readonly point: Vec3;
  /** The unit normal of the face, on the side that the ray came from. */
  readonly normal: Vec3;
  /** True when the ray met the outside of a shape, or the front of a triangle or plane. */
  front: boolean;
  /** How far off the surface a ray must start so as not to hit it again. It grows with the coordinates' size. */
  margin: number;
}

/** Its fields mean nothing until a query has hit something. */
export const createRayHit = (): RayHit => ({
  body: null as unknown as Body,
  part: 0,
  distance: Infinity,
  point: [NaN, NaN, NaN],
  normal: [NaN, NaN, NaN],
  front: true,
  margin: NaN,
});

/** Where to start a ray that leaves a hit on the side that it was reached from. */
export const bounceOrigin = (out: Vec3, hit: RayHit): Vec3 => vec3.addScaled(out, hit.point, hit.normal, hit.margin);
