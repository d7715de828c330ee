import * as vec3 from '../core/vec3.ts';
import type { Vec3, Vec3Like } from '../core/vec3.ts';

const offset: Vec3 = [0, 0, 0];

export function lengthOf(chain: readonly Vec3Like[]): number {
  let length = 0;
  for (let i = 1; i < chain.length; i++) length += vec3.distance(chain[i - 1], chain[i]);
  return length;
}

/**
 * How far a point must go along a line for the path between its neighbours to be shortest; NaN if they are on it too.
 */
export function shortestAlong(before: Vec3Like, point: Vec3Like, after: Vec3Like, line: Vec3Like): number {
  const [[a, offA], [b, offB]] = [before, after].map((neighbour) => {
    const along = vec3.dot(vec3.subtract(offset, neighbour, point), line);
    return [along, vec3.length(vec3.addScaled(offset, offset, line, -along))];
  });
  return (a * offB + b * offA) / (offA + offB);
}
