import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3 } from '../../../../core/vec3.ts';
import { boxRadius } from '../../../../core/box.ts';
import type { Primitive } from '../../../../world/mesh.ts';

/** Triangles times vertices. A larger mesh would take too long to check, and is taken not to be convex. */
const MOST_CHECKS = 4e6;
/** Of the mesh's size, for rounding. */
const TOLERANCE = 1e-4;

const known = new WeakMap<Primitive, boolean>();

function check({ mode, positions, indices, bounds, deformation }: Primitive): boolean {
  if (mode !== 'triangles') return true;
  if (deformation || (indices.length / 3) * (positions.length / 3) > MOST_CHECKS) return false;
  const tolerance = TOLERANCE * boxRadius(bounds);
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((i) => positions.subarray(3 * indices[at + i], 3 * indices[at + i] + 3));
    const normal: Vec3 = vec3.cross([0, 0, 0], vec3.subtract([0, 0, 0], b, a), vec3.subtract([0, 0, 0], c, a));
    const [x, y, z] = normal;
    const most = vec3.dot(normal, a) + tolerance * vec3.length(normal);
    for (let i = 0; i < positions.length; i += 3)
      if (x * positions[i] + y * positions[i + 1] + z * positions[i + 2] > most) return false;
  }
  return true;
}

/** Whether no face has any of the mesh in front of it. Then its backs and its fronts, in turn, are in the right order. */
export function isConvex(primitive: Primitive): boolean {
  if (!known.has(primitive)) known.set(primitive, check(primitive));
  return known.get(primitive) as boolean;
}
