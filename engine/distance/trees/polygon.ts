// Flat, convex polygons in space.
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import { nearestOnTriangle } from './triangle.ts';

export type Polygon = readonly Vec3[];

/** The points whose dot product with `normal` is `offset`. */
export interface Plane {
  readonly normal: Vec3Like;
  readonly offset: number;
}

export const planeThrough = (point: Vec3Like, normal: Vec3Like): Plane => ({ normal, offset: vec3.dot(normal, point) });

export const heightOver = ({ normal, offset }: Plane, point: Vec3Like): number => vec3.dot(normal, point) - offset;

/** The parts below a plane and above it, and the points at which the plane cuts the edges. It takes a segment too. */
export function split(polygon: Polygon, plane: Plane): { below: Polygon; above: Polygon; cut: Polygon } {
  const [below, above, cut]: Vec3[][] = [[], [], []];
  polygon.forEach((corner, i) => {
    const next = polygon[(i + 1) % polygon.length];
    const [from, to] = [heightOver(plane, corner), heightOver(plane, next)];
    (from < 0 ? below : above).push(corner);
    if (from < 0 === to < 0) return;
    const crossing = vec3.mix([0, 0, 0], corner, next, from / (from - to));
    for (const points of [below, above, cut]) points.push(crossing);
  });
  return { below, above, cut };
}

export const middleOf = (polygon: Polygon): Vec3 =>
  polygon.reduce((sum: Vec3, corner) => vec3.addScaled(sum, sum, corner, 1 / polygon.length), [0, 0, 0]);

/** A plane through each edge, with the polygon above it. */
export function sidesOf(polygon: Polygon, normal: Vec3Like): Plane[] {
  const middle = middleOf(polygon);
  return polygon.map((corner, i) => {
    const inward = vec3.subtract([0, 0, 0], polygon[(i + 1) % polygon.length], corner);
    vec3.cross(inward, normal, inward);
    const side = Math.sign(heightOver(planeThrough(corner, inward), middle));
    return planeThrough(corner, vec3.scale(inward, inward, side));
  });
}

const candidate: Vec3 = [0, 0, 0];

/** Writes the polygon's point that is nearest to another, and returns its distance. */
export function nearestOnPolygon(out: Vec3, point: Vec3Like, polygon: Polygon): number {
  let least = Infinity;
  for (let i = 2; i < polygon.length; i++) {
    const distance = vec3.distance(point, nearestOnTriangle(candidate, point, polygon[0], polygon[i - 1], polygon[i]));
    if (distance >= least) continue;
    least = distance;
    vec3.copy(out, candidate);
  }
  return least;
}
