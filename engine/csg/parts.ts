import type { Mat4 } from '../core/mat4.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { PrimitiveData } from '../world/mesh.ts';
import type { Vertex } from './mend.ts';

/** The triangles that one piece left. Manifold carries their normals along in the piece's own space. */
export function partOf(corners: readonly Vertex[], inverse: Mat4, inward: boolean): PrimitiveData {
  const numbers = new Map<Vertex, number>();
  const indices = Uint32Array.from(corners, (vertex) => {
    if (!numbers.has(vertex)) numbers.set(vertex, numbers.size);
    return numbers.get(vertex) as number;
  });
  const [positions, normals, uvs] = [3, 3, 2].map((floats) => new Float32Array(floats * numbers.size));
  const normal: Vec3 = [0, 0, 0];
  for (const [vertex, number] of numbers) {
    for (let axis = 0; axis < 3; axis++) {
      positions[3 * number + axis] = vertex[axis];
      normal[axis] =
        inverse[4 * axis] * vertex[3] + inverse[4 * axis + 1] * vertex[4] + inverse[4 * axis + 2] * vertex[5];
    }
    normals.set(vec3.scale(normal, vec3.normalize(normal, normal), inward ? -1 : 1), 3 * number);
    uvs[2 * number] = vertex[6];
    uvs[2 * number + 1] = vertex[7];
  }
  return { positions, normals, uvs: [uvs], indices };
}
