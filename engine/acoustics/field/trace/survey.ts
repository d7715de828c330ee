import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import { createRayHit, type RayScene } from '../../../rays/ray-scene.ts';
import { ACOUSTIC } from './energy-scene.ts';

export const SURVEY_RAYS = 128;

/** A Fibonacci spiral. */
const DIRECTIONS = Array.from({ length: SURVEY_RAYS }, (_, i): Vec3 => {
  const up = 1 - (2 * i + 1) / SURVEY_RAYS;
  const ring = Math.sqrt(1 - up * up);
  const angle = i * Math.PI * (3 - Math.sqrt(5));
  return [ring * Math.cos(angle), up, ring * Math.sin(angle)];
});

const hit = createRayHit();
const distances = new Float64Array(SURVEY_RAYS);

/**
 * A return is weighed by cos θ / π(d² + near²), since with 1/d² the few hits beside a probe would drown the rest.
 * `gain` restores the sum for a field that is even. Returns `null` if there is nothing around the point.
 */
export function survey(rays: RayScene, point: Vec3Like): { near: number; gain: number } | null {
  let hits = 0;
  for (const direction of DIRECTIONS) {
    if (rays.closestHit(point, direction, Infinity, ACOUSTIC, hit)) distances[hits++] = hit.distance;
  }
  const found = distances.subarray(0, hits).sort();
  // Not the median, which beside a wall is the distance to that wall.
  const near = found[Math.floor(hits * 0.75)];
  if (!(near > 0)) return null;
  let kept = 0;
  for (const distance of found) kept += distance ** 2 / (distance ** 2 + near ** 2);
  return { near, gain: SURVEY_RAYS / (kept + SURVEY_RAYS - hits) };
}
