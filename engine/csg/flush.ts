import * as mat4 from '../core/mat4.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Placement } from './placement.ts';

/** A plane that holds a face of one piece. */
export interface Face {
  readonly piece: number;
  readonly normal: Vec3;
}

/** Planes are sorted by one number. This mixes a plane's normal into its distance, so that few different planes tie. */
const MIX: Vec3 = [0.5381, 0.7193, 0.4393];

/** The faces that lie in the plane of another piece's, give or take `slack`. */
export function flushFaces(placements: readonly (Placement | null)[], origin: Vec3, slack: number): Face[] {
  const faces: (Face & { key: number })[] = [];
  placements.forEach((placement, piece) => {
    if (!placement) return;
    const { positions, indices } = placement.primitive;
    const matrix = placement.matrix.map((value, i) => value - (origin[i - 12] ?? 0));
    const [a, b, c] = [0, 1, 2].map((): Vec3 => [0, 0, 0]);
    for (let first = 0; first < indices.length; first += 3) {
      [a, b, c].forEach((corner, i) => {
        const at = 3 * indices[first + i];
        vec3.set(corner, positions[at], positions[at + 1], positions[at + 2]);
      });
      for (const edge of [b, c]) mat4.transformDirection(edge, matrix, vec3.subtract(edge, edge, a));
      const normal = vec3.normalize([0, 0, 0], vec3.cross(b, b, c));
      const key = Math.abs(vec3.dot(normal, mat4.transformPoint(a, matrix, a)) + vec3.dot(normal, MIX));
      faces.push({ piece, normal, key });
    }
  });
  faces.sort((a, b) => a.key - b.key);

  const isFlush = ({ piece, normal, key }: (typeof faces)[number], index: number): boolean =>
    [-1, 1].some((step) => {
      for (let at = index + step; Math.abs(faces[at]?.key - key) <= slack; at += step) {
        if (faces[at].piece !== piece && Math.abs(vec3.dot(faces[at].normal, normal)) > 1 - 1e-12) return true;
      }
      return false;
    });
  return faces.filter(isFlush);
}
