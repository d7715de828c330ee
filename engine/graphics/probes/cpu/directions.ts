import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';

/** Steps of this much spread evenly, however many are taken. */
export const GOLDEN = 0.6180339887498949;

/** An even spread of the directions whose z is at least `edge`. */
export function coneDirection(out: Vec3, edge: number, first: number, second: number): Vec3 {
  const z = 1 - first * (1 - edge);
  const radius = Math.sqrt(1 - z * z);
  return vec3.set(out, radius * Math.cos(2 * Math.PI * second), radius * Math.sin(2 * Math.PI * second), z);
}

/** One of `count` directions that cover the sphere evenly. */
export const spreadDirection = (out: Vec3, index: number, count: number): Vec3 =>
  coneDirection(out, -1, (index + 0.5) / count, index * GOLDEN);

/** The points of a sphere that touches a surface lie in cosine-weighted directions from there. */
export function cosineDirection(out: Vec3, normal: Readonly<Vec3>, first: number, second: number): Vec3 {
  return vec3.normalize(out, vec3.addScaled(out, coneDirection(out, -1, first, second), normal, 1.0001));
}

/** As from a mirror with this unit normal. */
export const reflect = (out: Vec3, normal: Readonly<Vec3>): Vec3 =>
  vec3.addScaled(out, out, normal, -2 * vec3.dot(out, normal));
