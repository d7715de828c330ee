import { fibonacciSphere } from '../../fibonacci-sphere.ts';
import { ACOUSTIC } from '../../ray-filter.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import { createRayHit, type RayScene } from '../../../rays/ray-scene.ts';
import { isClosed } from '../../direct/closed-surface.ts';

const RAYS = 192;
const DIRECTIONS = fibonacciSphere(RAYS);

/** A point is inside a solid if these shares of its rays meet the back of a closed mesh, or of any mesh. */
const BACKS_OF_CLOSED = 0.25;
const BACKS_OF_ANY = 0.8;

/** A ray counts towards a volume for `REACH` metres, and looks for a room every `STEP` metres. */
const REACH = 5;
const STEP = 0.25;

const hit = createRayHit();

/**
 * The share of rays from a point that hit something, upwards or downwards, whichever is less: a ground stops half of
 * all rays anywhere. It is 0 inside a solid.
 */
export function enclosureAt(rays: RayScene, point: Vec3Like): number {
  const hits = [0, 0];
  let [backs, closedBacks] = [0, 0];
  for (const direction of DIRECTIONS) {
    if (!rays.closestHit(point, direction, Infinity, ACOUSTIC, hit)) continue;
    hits[direction[1] > 0 ? 0 : 1]++;
    const { geometry } = hit.body;
    if (hit.front || geometry.kind === 'plane') continue;
    backs++;
    if (geometry.kind !== 'mesh' || isClosed(geometry, hit.part)) closedBacks++;
  }
  return closedBacks > BACKS_OF_CLOSED * RAYS || backs > BACKS_OF_ANY * RAYS ? 0 : (2 * Math.min(...hits)) / RAYS;
}

/** Estimates the cubic metres of air that are in sight of a point and near it, short of where it is `covered`. */
export function volumeAround(rays: RayScene, point: Vec3Like, covered: (point: Vec3Like) => boolean): number {
  const along: Vec3 = [0, 0, 0];
  let cubes = 0;
  for (const direction of DIRECTIONS) {
    const free = rays.closestHit(point, direction, REACH, ACOUSTIC, hit) ? hit.distance : REACH;
    let length = 0;
    while (length < free && !covered(vec3.addScaled(along, point, direction, length + STEP))) length += STEP;
    cubes += Math.min(length, free) ** 3;
  }
  return ((4 / 3) * Math.PI * cubes) / RAYS;
}
