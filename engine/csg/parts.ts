import * as mat4 from '../core/mat4.ts';
import { clamp } from '../core/scalar.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { PrimitiveData } from '../world/mesh.ts';
import { SEGMENTS } from '../world/shape-mesh.ts';
import { planarUv, type Uv } from '../world/tiling/project.ts';
import type { Vertex } from './mend.ts';
import type { Placement } from './placement.ts';

/** Nearer than this to the axis of a unit shape, a point has no angle of its own. */
const ON_AXIS = 1e-4;

/** The u of a point on a round shape, which rises evenly along each flat facet. */
function turnOf([x, , z]: Vec3): number {
  const [angle, step] = [Math.atan2(x, z), (2 * Math.PI) / SEGMENTS];
  const middle = Math.floor(angle / step) + 0.5;
  return (middle + Math.tan(angle - middle * step) / Math.tan(step / 2) / 2) / SEGMENTS + 0.5;
}

/** The normal and texture coordinates at a point of a unit shape. `inside` is within a triangle that has the point. */
function surfaceAt({ kind, primitive }: Placement, point: Vec3, carried: Vec3, inside: Vec3): [Vec3, Uv] {
  if (kind === 'box' || (kind === 'cylinder' && Math.abs(carried[1]) > 0.5)) {
    const normal = carried.map(Math.round) as Vec3;
    return [normal, planarUv(point, normal).map((length) => length + 0.5) as Uv];
  }
  const [x, y, z] = point;
  const [radius, near] = [Math.hypot(x, z), turnOf(inside)];
  // On the seam it is 0 or 1, by the side that the triangle is on.
  const u = radius < ON_AXIS ? near : turnOf(point) + Math.round(near - turnOf(point));
  if (kind === 'cylinder')
    return [
      [x, 0, z],
      [u, 0.5 - y],
    ];
  const half = primitive.bounds[4] - 0.5;
  const level = clamp(y, -half, half);
  const down = Math.atan2(radius, y - level) / 2 + half - level;
  return [
    [x, y - level, z],
    [u, down / (Math.PI / 2 + 2 * half)],
  ];
}

/**
 * The triangles that one piece left, stored about `origin`. What Manifold carries along tells a vertex's face, but
 * goes astray within that face where edges collapse. So normals and texture coordinates are found from positions.
 */
export function partOf(corners: readonly Vertex[], placement: Placement, origin: Vec3, inward: boolean): PrimitiveData {
  const { inverse, matrix } = placement;
  const numbers = new Map<Vertex, number>();
  const indices = Uint32Array.from(corners, (vertex) => {
    if (!numbers.has(vertex)) numbers.set(vertex, numbers.size);
    return numbers.get(vertex) as number;
  });
  const [positions, normals, uvs] = [3, 3, 2].map((floats) => new Float32Array(floats * numbers.size));
  const centre = vec3.subtract([0, 0, 0], matrix.slice(12), origin);
  const [point, inside, turned] = [0, 1, 2].map((): Vec3 => [0, 0, 0]);
  const toUnit = (out: Vec3, place: ArrayLike<number>): Vec3 =>
    mat4.transformDirection(out, inverse, vec3.subtract(out, place, centre));
  // Vertices were numbered in the order in which they come.
  for (let at = 0, number = 0; at < corners.length; at++) {
    if (indices[at] !== number) continue;
    const [vertex, first] = [corners[at], at - (at % 3)];
    vec3.mix(inside, vec3.mix(inside, corners[first], corners[first + 1], 1 / 2), corners[first + 2], 1 / 3);
    const carried: Vec3 = [vertex[3], vertex[4], vertex[5]];
    const [normal, uv] = surfaceAt(placement, toUnit(point, vertex), carried, toUnit(inside, inside));
    for (let axis = 0; axis < 3; axis++) {
      positions[3 * number + axis] = vertex[axis];
      turned[axis] =
        inverse[4 * axis] * normal[0] + inverse[4 * axis + 1] * normal[1] + inverse[4 * axis + 2] * normal[2];
    }
    normals.set(vec3.scale(turned, vec3.normalize(turned, turned), inward ? -1 : 1), 3 * number);
    uvs.set(uv, 2 * number++);
  }
  return { positions, normals, uvs: [uvs], indices };
}
