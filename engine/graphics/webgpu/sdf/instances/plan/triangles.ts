import { hashOf } from '../../../../../distance/welder.ts';

export interface Triangles {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

/** The parts as one, with each position less `low` and divided by `cell`, and only the triangles that have an area. */
export function inCells(
  parts: readonly Triangles[],
  low: readonly number[],
  cell: readonly number[],
): Triangles & { area: number } {
  const p = new Float32Array(parts.reduce((sum, part) => sum + part.positions.length, 0));
  const kept = new Uint32Array(parts.reduce((sum, part) => sum + part.indices.length, 0));
  let [start, count, area] = [0, 0, 0];
  for (const { positions, indices } of parts) {
    for (let i = 0; i < positions.length; i++) p[start + i] = (positions[i] - low[i % 3]) / cell[i % 3];
    for (let at = 0; at + 2 < indices.length; at += 3) {
      const a = start + 3 * indices[at];
      const b = start + 3 * indices[at + 1];
      const c = start + 3 * indices[at + 2];
      let squared = 0;
      for (let x = 0; x < 3; x++) {
        const y = (x + 1) % 3;
        squared += ((p[b + x] - p[a + x]) * (p[c + y] - p[a + y]) - (p[b + y] - p[a + y]) * (p[c + x] - p[a + x])) ** 2;
      }
      if (!(squared > 0) || Math.max(a, b, c) >= start + positions.length) continue;
      area += Math.sqrt(squared) / 2;
      for (let i = 0; i < 3; i++) kept[count++] = start / 3 + indices[at + i];
    }
    start += positions.length;
  }
  return { positions: p, indices: kept.subarray(0, count), area };
}

/** Keeps one of all the triangles whose corners lie in the same three cubes of side `grain`. None of them moves. */
export function thinned({ positions: p, indices }: Triangles, grain: number): Triangles {
  const kept = new Uint32Array(indices.length);
  const mask = 2 ** Math.ceil(Math.log2(indices.length + 1)) - 1;
  // Open addressing, on two hashes that ignore the corners' order. The second is odd, so 0 is a free place.
  const seen = new Int32Array(2 * (mask + 1));
  let count = 0;
  for (let at = 0; at < indices.length; at += 3) {
    let first = 0;
    let second = 0;
    for (let i = 0; i < 3; i++) {
      const from = 3 * indices[at + i];
      const x = (p[from] / grain) | 0;
      const y = (p[from + 1] / grain) | 0;
      const z = (p[from + 2] / grain) | 0;
      first = (first + hashOf(x, y, z)) | 0;
      second = (second + hashOf(z, ~x, y)) | 0;
    }
    second |= 1;
    let place = first & mask;
    while (seen[2 * place + 1] && (seen[2 * place] !== first || seen[2 * place + 1] !== second))
      place = (place + 1) & mask;
    if (seen[2 * place + 1]) continue;
    seen[2 * place] = first;
    seen[2 * place + 1] = second;
    for (let i = 0; i < 3; i++) kept[count++] = indices[at + i];
  }
  return { positions: p, indices: kept.subarray(0, count) };
}
