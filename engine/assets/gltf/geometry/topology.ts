import type { Primitive } from '../../../world/mesh.ts';

const POINTS = 0;
const LINES = 1;
export const LINE_LOOP = 2;
export const LINE_STRIP = 3;
export const TRIANGLES = 4;

/** What each of glTF's primitive modes is unrolled to. */
export const DRAW_MODES: readonly Primitive['mode'][] = [
  'points',
  'lines',
  'lines',
  'lines',
  'triangles',
  'triangles',
  'triangles',
];

/** How many indices `count` corners unroll to. Corners left over are dropped. */
export function listLength(mode: number, count: number): number {
  if (mode === POINTS) return count;
  if (mode === LINES) return count - (count % 2);
  if (mode === TRIANGLES) return count - (count % 3);
  if (mode === LINE_LOOP) return count > 1 ? count * 2 : 0;
  return Math.max(0, mode === LINE_STRIP ? (count - 1) * 2 : (count - 2) * 3);
}

/** Whether a mode is a plain list of points, lines or triangles, and not a strip, a loop or a fan. */
export const isList = (mode: number): boolean => mode === POINTS || mode === LINES || mode === TRIANGLES;

/**
 * Renumbers `indices` in place to skip unused vertices, and returns the old number of each one kept. Exporters often
 * give all the primitives of a mesh one list of vertices, which would otherwise be stored once for each.
 */
export function compact(indices: Uint32Array, vertexCount: number): Uint32Array {
  const renumbered = new Uint32Array(vertexCount);
  for (let i = 0; i < indices.length; i++) renumbered[indices[i]] = 1;
  const kept = new Uint32Array(Math.min(vertexCount, indices.length));
  let count = 0;
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    if (!renumbered[vertex]) continue;
    renumbered[vertex] = count;
    kept[count++] = vertex;
  }
  if (count < vertexCount) for (let i = 0; i < indices.length; i++) indices[i] = renumbered[indices[i]];
  return kept.subarray(0, count);
}
