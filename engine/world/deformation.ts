import type { Box } from '../core/box.ts';
import type { Mat4Like } from '../core/mat4.ts';

/**
 * A vertex is a position, a normal and a tangent, then three places in the words: where its influences start, where
 * they end and its offsets start, and where those end. deform.wgsl reads the same words.
 */
export const VERTEX_WORDS = 12;
export const VERTEX_LISTS = 9;
/** A joint and its weight. Those of a vertex sum to 1. */
export const INFLUENCE_WORDS = 2;
/** A morph target, and what it adds to the position, the normal and the tangent. */
export const OFFSET_WORDS = 10;

/** How a skin and morph targets move one primitive. A vertex lists only those that move it, however many. */
export interface Deformation {
  readonly words: Uint32Array<ArrayBuffer>;
  /** A box around the stored positions that each joint moves. With no skin, there is one around them all. */
  readonly jointBoxes: readonly Readonly<Box>[];
  /** A box around zero and each morph target's offsets of position. */
  readonly targetBoxes: readonly Readonly<Box>[];
}

export interface Vertices {
  readonly positions: Float32Array;
  readonly normals?: Float32Array;
  readonly tangents?: Float32Array;
}

/** Morphs and then skins, into as much as `out` has. Directions are left at any length. */
export function deform(
  { words }: Deformation,
  palette: readonly Mat4Like[],
  weights: ArrayLike<number>,
  { positions, normals, tangents }: Vertices,
): void {
  const floats = new Float32Array(words.buffer);
  const wanted = normals ? 9 : 3;
  const v = new Float64Array(9);
  const m = new Float64Array(16);
  for (let vertex = 0, at = 0; vertex < positions.length / 3; vertex++, at += VERTEX_WORDS) {
    const first = words[at + VERTEX_LISTS];
    const middle = words[at + VERTEX_LISTS + 1];
    for (let i = 0; i < wanted; i++) v[i] = floats[at + i];
    for (let offset = middle; offset < words[at + VERTEX_LISTS + 2]; offset += OFFSET_WORDS) {
      const weight = weights[words[offset]];
      if (weight) for (let i = 0; i < wanted; i++) v[i] += floats[offset + 1 + i] * weight;
    }
    for (let i = 0; i < 15; i++) m[i] = first === middle && i % 5 === 0 ? 1 : 0;
    for (let influence = first; influence < middle; influence += INFLUENCE_WORDS) {
      const joint = palette[words[influence]];
      const weight = floats[influence + 1];
      for (let i = 0; i < 15; i++) m[i] += joint[i] * weight;
    }
    for (let c = 0; c < 3; c++) {
      positions[vertex * 3 + c] = m[c] * v[0] + m[4 + c] * v[1] + m[8 + c] * v[2] + m[12 + c];
      if (tangents) tangents[vertex * 4 + c] = m[c] * v[6] + m[4 + c] * v[7] + m[8 + c] * v[8];
    }
    if (normals) turnNormal(normals, vertex * 3, m, v);
  }
}

/** By the cofactors, which are the inverse transpose times the determinant. */
function turnNormal(out: Float32Array, at: number, m: Float64Array, vertex: Float64Array): void {
  const cofactor = (row: number, column: number): number => {
    const [a, b, i, j] = [4 * ((column + 1) % 3), 4 * ((column + 2) % 3), (row + 1) % 3, (row + 2) % 3];
    return m[a + i] * m[b + j] - m[a + j] * m[b + i];
  };
  const sign = m[0] * cofactor(0, 0) + m[1] * cofactor(1, 0) + m[2] * cofactor(2, 0) < 0 ? -1 : 1;
  for (let c = 0; c < 3; c++) {
    out[at + c] = sign * (cofactor(c, 0) * vertex[3] + cofactor(c, 1) * vertex[4] + cofactor(c, 2) * vertex[5]);
  }
}
