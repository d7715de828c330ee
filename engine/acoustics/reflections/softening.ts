import { fibonacciSphere } from '../fibonacci-sphere.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import { bounceOrigin, createRayHit, type RayScene } from '../../rays/ray-scene.ts';
import { ACOUSTIC } from '../ray-filter.ts';

const COUNT = 96;
/** `softeningAt` casts at most this many rays. */
export const SOFTENING_RAYS = COUNT * 2;

const DIRECTIONS = fibonacciSphere(COUNT);

const hit = createRayHit();
const [origin, bounced] = [0, 1].map((): Vec3 => [0.5, 0.5, 0.5]);
const [firsts, seconds] = [0, 1].map(() => new Float64Array(COUNT));

/** The median would not do, since beside a wall it is the distance to that wall. */
const upperQuartile = (distances: Float64Array): number => distances.sort()[Math.floor(distances.length * 0.75)] ?? 0;

/**
 * Sizes up the space around a probe. A return is weighed by cos θ / π(d² + near²), since with 1/d² the few hits beside
 * the probe would drown the rest. `gain` restores the sum for diffuse sound. Gives `null` if nothing is around.
 */
export function softeningAt(rays: RayScene, point: Vec3Like): { near: number; gain: number } | null {
  let [hits, again] = [0, 0];
  for (const direction of DIRECTIONS) {
    if (!rays.closestHit(point, direction, Infinity, ACOUSTIC, hit)) continue;
    firsts[hits++] = hit.distance;
    // From a corner, only a bounce shows the size of the room.
    vec3.addScaled(bounced, direction, hit.normal, -2 * vec3.dot(direction, hit.normal));
    if (rays.closestHit(bounceOrigin(origin, hit), bounced, Infinity, ACOUSTIC, hit)) seconds[again++] = hit.distance;
  }
  const found = firsts.subarray(0, hits);
  const near = Math.max(upperQuartile(found), upperQuartile(seconds.subarray(0, again))) / 2;
  if (!(near > 0)) return null;
  let kept = 0;
  for (const distance of found) kept += distance ** 2 / (distance ** 2 + near ** 2);
  return { near, gain: COUNT / (kept + COUNT - hits) };
}
