import * as vec3 from '../../core/vec3.ts';
import type { Patch } from './patch.ts';

/** What a primitive's looks depend on, besides its positions. */
export interface Attributes {
  readonly normals?: Float32Array;
  readonly colors?: Float32Array;
  readonly uvs?: readonly Float32Array[];
}

/** A change of 1 in these, over some distance, counts as a move by this share of that distance. */
const NORMAL_WEIGHT = 0.5;
const COLOR_WEIGHT = 2;

/** One over the side of a mean triangle in a set of texture coordinates, by which their drift counts as a distance. */
function uvWeight(uvs: Float32Array, { vertices, indices }: Patch): number {
  let area = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const a = 2 * vertices[indices[at]];
    const b = 2 * vertices[indices[at + 1]];
    const c = 2 * vertices[indices[at + 2]];
    area += Math.abs((uvs[b] - uvs[a]) * (uvs[c + 1] - uvs[a + 1]) - (uvs[c] - uvs[a]) * (uvs[b + 1] - uvs[a + 1]));
  }
  // A palette's coordinates have no area, and its seams keep its colours apart.
  return area > 0 && area < Infinity ? Math.min(Math.sqrt(indices.length / 3 / area), 1e4) : 0;
}

/** A patch's attributes side by side, and how much each number counts. */
export function weighAttributes(
  patch: Patch,
  { normals, colors, uvs = [] }: Attributes,
): [values: Float32Array, weights: number[]] {
  const { vertices } = patch;
  const sets = [
    { values: normals, size: 3, weight: NORMAL_WEIGHT },
    { values: colors, size: 4, weight: COLOR_WEIGHT },
    ...uvs.map((values) => ({ values, size: 2, weight: uvWeight(values, patch) })),
  ];
  const weights = sets.flatMap(({ values, size, weight }) => (values ? Array<number>(size).fill(weight) : []));
  const gathered = new Float32Array(vertices.length * weights.length);
  let first = 0;
  for (const { values, size } of sets) {
    if (!values) continue;
    for (let i = 0; i < vertices.length; i++)
      for (let k = 0; k < size; k++) gathered[i * weights.length + first + k] = values[vertices[i] * size + k] || 0;
    first += size;
  }
  return [gathered, weights];
}

/** Has each corner take, of the vertices in its place, the one whose normal is nearest to its triangle's, unless it has `flags`. */
export function turnNormals(
  { vertices, positions }: Patch,
  indices: Uint32Array,
  points: Uint32Array,
  normals: Float32Array,
  flags: Uint8Array,
): void {
  // The vertices of each point form a ring.
  const next = Uint32Array.from(points.keys());
  points.forEach((point, i) => point !== i && ([next[i], next[point]] = [next[point], i]));
  const [u, v] = [0, 1].map(() => [0, 0, 0]);
  for (let at = 0; at < indices.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      u[axis] = positions[3 * indices[at + 1] + axis] - positions[3 * indices[at] + axis];
      v[axis] = positions[3 * indices[at + 2] + axis] - positions[3 * indices[at] + axis];
    }
    const [x, y, z] = vec3.cross([0, 0, 0], u, v);
    const along = (i: number): number =>
      x * normals[3 * vertices[i]] + y * normals[3 * vertices[i] + 1] + z * normals[3 * vertices[i] + 2];
    for (let corner = at; corner < at + 3; corner++) {
      const first = indices[corner];
      if (flags[first]) continue;
      for (let i = next[first]; i !== first; i = next[i]) if (along(i) > along(indices[corner])) indices[corner] = i;
    }
  }
}
