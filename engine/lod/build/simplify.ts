import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import * as vec3 from '../../core/vec3.ts';
import { areasOf, type Patch } from './patch.ts';

/** What a primitive's looks depend on, besides its positions. */
export interface Attributes {
  readonly normals?: Float32Array;
  readonly colors?: Float32Array;
  readonly uvs?: readonly Float32Array[];
}

export const T = (globalThis as any).T ?? {};
/** A group is brought down to this share of its triangles, and is left as it is if more than the second remain. */
const TARGET_SHARE = 0.45;
const MOST_KEPT = 0.8;
/** A change of 1 in these, over some distance, counts as a move by this share of that distance. */
const NORMAL_WEIGHT = T.n ?? 0.5;
const COLOR_WEIGHT = 2;
/**
 * A rug that is flattened into its floor has hardly moved, yet all of it is gone. So triangles over this many times the
 * group's median area are kept, and the error is at least the second share of the median's side.
 */
const LARGE = T.large ?? 128;
const SIDE_ERROR = T.side ?? 0.1;
/**
 * Leaves and railings vanish one by one, each within any error, until the whole is gone. So area that is lost, beyond
 * the first share, counts as an error of the second share of its side.
 */
const FREE_LOSS = T.free ?? 0.05;
const LOSS_ERROR = T.loss ?? 0.1;

/** The simplifier's flags for a vertex that must not move, and for one that may only move along its seam. */
const LOCKED = 1;
const SEAM = 2;

const MERGED_ERROR = T.me ?? 1.5;
const MERGED_SIDE_ERROR = T.ms ?? 0.5;
const medianOf = (values: Float64Array): number => values.slice().sort()[values.length >> 1];
const sumOf = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0);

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

function gather(patch: Patch, { normals, colors, uvs = [] }: Attributes): [values: Float32Array, weights: number[]] {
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

function flagsOf(patch: Patch, points: Uint32Array, uvs: Attributes['uvs'] = [], isLocked: (vertex: number) => boolean, isLarge: (triangle: number) => boolean): Uint8Array {
  const { vertices, indices } = patch;
  const flags = new Uint8Array(vertices.length);
  vertices.forEach((vertex, i) => {
    const first = vertices[points[i]];
    const isSeam = uvs.some((set) => set[2 * vertex] !== set[2 * first] || set[2 * vertex + 1] !== set[2 * first + 1]);
    flags[points[i]] |= (isLocked(vertex) ? LOCKED : 0) | (isSeam ? SEAM : 0);
  });
  for (let at = 0; at < indices.length; at++) if (isLarge(Math.floor(at / 3))) flags[points[indices[at]]] |= LOCKED;
  return flags.map((_, i) => flags[points[i]]);
}

/** The triangles that are left of a patch, and the error that this adds. */
export interface Simplified {
  readonly indices: Uint32Array;
  readonly error: number;
}

/** Has each corner take, of the vertices in its place, the one whose normal is nearest to its triangle's. */
function turnNormals({ vertices, positions }: Patch, indices: Uint32Array, points: Uint32Array, normals: Float32Array, flags: Uint8Array): void {
  const next = Uint32Array.from(points.keys());
  points.forEach((point, i) => point !== i && ([next[i], next[point]] = [next[point], i]));
  const [u, v] = [vec3.clone([0, 0, 0]), vec3.clone([0, 0, 0])];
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

/** About half of a patch's triangles. It gives nothing if too few of them can go. */
export function simplify(patch: Patch, attributes: Attributes, isLocked: (vertex: number) => boolean): Simplified | undefined {
  const { positions } = patch;
  const areas = areasOf(positions, patch.indices);
  const median = medianOf(areas);
  const points = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const flags = flagsOf(patch, points, attributes.uvs, isLocked, (triangle) => median > 0 && areas[triangle] > LARGE * median);
  const target = 3 * Math.ceil(TARGET_SHARE * areas.length);
  const judged = (indices: Uint32Array, moved: number): Simplified | undefined => {
    const lost = Math.max((1 - FREE_LOSS) * sumOf(areas) - sumOf(areasOf(positions, indices)), 0);
    const error = Math.max(moved, SIDE_ERROR * Math.sqrt(median), LOSS_ERROR * Math.sqrt(lost));
    const isWorth = indices.length > 0 && indices.length <= MOST_KEPT * patch.indices.length;
    return isWorth && Number.isFinite(error) ? { indices, error } : undefined;
  };

  const [values, weights] = gather(patch, attributes);
  const collapsed = judged(
    ...MeshoptSimplifier.simplifyWithAttributes(patch.indices, positions, 3, values, weights.length, weights, flags, target, Infinity, ['ErrorAbsolute', 'Permissive']),
  );
  if (collapsed && collapsed.error <= MERGED_SIDE_ERROR * Math.sqrt(median)) return collapsed;

  const [indices, share] = MeshoptSimplifier.simplifySloppy(patch.indices, positions, 3, flags.map((flag) => flag && LOCKED), target, 1);
  const side = Math.sqrt(medianOf(areasOf(positions, indices)));
  const merged = judged(indices, Math.max(MERGED_ERROR * share * MeshoptSimplifier.getScale(positions, 3), MERGED_SIDE_ERROR * side));
  if (!merged || (collapsed && collapsed.error <= merged.error)) return collapsed;
  if (attributes.normals) turnNormals(patch, indices, points, attributes.normals, flags);
  return merged;
}
