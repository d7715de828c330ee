import * as mat4 from '../../../core/mat4.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';

export interface Vertices {
  readonly positions: Float32Array;
  readonly normals?: Float32Array;
  readonly tangents?: Float32Array;
}

/** Four joints and four weights a vertex. */
export interface Influences {
  readonly joints: Float32Array;
  readonly weights: Float32Array;
}

/** Linear blend skinning, in place. `palette` is each joint's matrix times its inverse bind matrix. */
export function applySkin(vertices: Vertices, sets: readonly Influences[], palette: readonly mat4.Mat4[]): void {
  const { positions, normals, tangents } = vertices;
  const matrix = mat4.identity();
  const inverse = mat4.identity();
  const vector: Vec3 = [0, 0, 0];
  const load = (from: Float32Array, at: number): Vec3 => vec3.set(vector, from[at], from[at + 1], from[at + 2]);
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    blend(matrix, vertex, sets, palette);
    positions.set(mat4.transformPoint(vector, matrix, load(positions, vertex * 3)), vertex * 3);
    tangents?.set(mat4.transformDirection(vector, matrix, load(tangents, vertex * 4)), vertex * 4);
    if (!normals || !mat4.invertAffine(inverse, matrix)) continue;
    const [x, y, z] = load(normals, vertex * 3);
    for (let c = 0; c < 3; c++)
      normals[vertex * 3 + c] = inverse[c * 4] * x + inverse[c * 4 + 1] * y + inverse[c * 4 + 2] * z;
  }
}

function blend(out: mat4.Mat4, vertex: number, sets: readonly Influences[], palette: readonly mat4.Mat4[]): void {
  out.fill(0);
  let total = 0;
  for (const { joints, weights } of sets) {
    for (let at = vertex * 4; at < vertex * 4 + 4; at++) {
      if (!(weights[at] > 0)) continue;
      const joint = palette[joints[at]];
      if (!joint) throw new Error(`uses joint ${joints[at]}, which is out of range: its skin has ${palette.length}`);
      for (let i = 0; i < 16; i++) out[i] += joint[i] * weights[at];
      total += weights[at];
    }
  }
  // Weights seldom sum to exactly 1, and a vertex with none follows the first joint.
  for (let i = 0; i < 16; i++) out[i] = total ? out[i] / total : palette[0][i];
}
