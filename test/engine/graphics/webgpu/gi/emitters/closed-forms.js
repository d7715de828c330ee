import * as vec3 from '../../../../../../engine/core/vec3.ts';

/** Lambert's formula, for a polygon of radiance 1 that is wholly above the horizon. */
export function polygonIrradiance(corners, position, normal) {
  const toward = corners.map((corner) => vec3.towards([], position, corner));
  const edges = toward.map((a, i) => {
    const b = toward[(i + 1) % toward.length];
    return Math.acos(vec3.dot(a, b)) * vec3.dot(normal, vec3.normalize([], vec3.cross([], a, b)));
  });
  return Math.abs(edges.reduce((sum, edge) => sum + edge)) / 2;
}

/** The corners of a level rectangle. */
export const rectangle = ([left, right], y, [back, front]) => [
  [left, y, back],
  [right, y, back],
  [right, y, front],
  [left, y, front],
];
