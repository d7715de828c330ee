import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import type { Triangles } from './triangles.ts';

/** Simplifying may move the surface by this share of a cell. */
const PROXY_ERROR = 1 / 32;
/**
 * On a wide, finely cut plane the simplifier's errors are lost in rounding, and it takes minutes over a million
 * triangles. So it is given compact pieces of at most this many. Their seams open by no more than the error.
 */
const LARGEST_PIECE = 2 ** 15;
/** Seams cost triangles, so a mesh of up to this many is left whole. */
const LARGEST_WHOLE = 3 * LARGEST_PIECE;

/** Reorders the triangles, and cuts them across the longest side of their first corners' box until each piece is small. */
function* piecesOf(positions: Float32Array, indices: Uint32Array): Generator<Uint32Array> {
  if (indices.length <= 3 * LARGEST_PIECE) return yield indices;
  const [low, high] = [Infinity, -Infinity].map((start) => [start, start, start]);
  for (let at = 0; at < indices.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis], positions[3 * indices[at] + axis]);
      high[axis] = Math.max(high[axis], positions[3 * indices[at] + axis]);
    }
  }
  const sides = high.map((end, axis) => end - low[axis]);
  const axis = sides.indexOf(Math.max(...sides));
  const middle = low[axis] + sides[axis] / 2;
  let cut = 0;
  for (let at = 0; at < indices.length; at += 3) {
    if (positions[3 * indices[at] + axis] >= middle) continue;
    for (let i = at; i < at + 3; i++, cut++) {
      const index = indices[i];
      indices[i] = indices[cut];
      indices[cut] = index;
    }
  }
  // In a fan, they all start from one point.
  cut ||= 3 * Math.floor(indices.length / 6);
  yield* piecesOf(positions, indices.subarray(0, cut));
  yield* piecesOf(positions, indices.subarray(cut));
}

/** Works in cells. `MeshoptSimplifier` must be ready. */
export function simplify({ positions, indices }: Triangles): Triangles {
  // Seams in normals and texture coordinates mean nothing to an SDF, and would hold the simplifier back.
  const first = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const welded = indices.map((index) => first[index]);
  let end = 0;
  for (const piece of welded.length > 3 * LARGEST_WHOLE ? piecesOf(positions, welded) : [welded]) {
    // The simplifier copies all the vertices that it is given, so it gets only the piece's.
    const vertices = [...new Set(piece)];
    vertices.forEach((vertex, local) => (first[vertex] = local));
    const own = Float32Array.from(
      { length: 3 * vertices.length },
      (_, i) => positions[3 * vertices[(i / 3) | 0] + (i % 3)],
    );
    const locals = piece.map((vertex) => first[vertex]);
    const [fewer] = MeshoptSimplifier.simplify(locals, own, 3, 0, PROXY_ERROR, ['ErrorAbsolute']);
    for (const local of fewer.length ? fewer : locals) welded[end++] = vertices[local];
  }
  return { positions, indices: welded.subarray(0, end) };
}
