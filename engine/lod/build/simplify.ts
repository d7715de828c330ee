import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { turnNormals, weighAttributes, type Attributes } from './attributes.ts';
import { areasOf, sumOf, type Patch } from './patch.ts';

/** A group is brought down to this share of its triangles, and is left as it is if more than the second remain. */
const TARGET_SHARE = 0.45;
const MOST_KEPT = 0.8;
/**
 * A rug that is flattened into its floor has hardly moved, yet all of it is gone. So triangles over this many times the
 * group's median area are kept, and the error is at least the second share of the median's side.
 */
const LARGE = 128;
const SIDE_ERROR = 0.1;
/**
 * Leaves and railings vanish one by one, each within any error, until the whole is gone. So area that is lost beyond a
 * share counts as an error, of some share of its side. Where much is lost, that is not before it is under a pixel.
 */
const LOSSES = [
  { free: 0.05, weight: 0.1 },
  { free: 0.3, weight: 1 },
];

/** The simplifier's flags for a vertex that must not move, and for one that may only move along its seam. */
const LOCKED = 1;
const SEAM = 2;

/**
 * Merging vertices on a grid gets past the tangles that stop edges from collapsing, but it heeds no attribute. So its
 * error counts for more, and is at least this share of the side of what it leaves.
 */
const MERGED_ERROR = 1.5;
const MERGED_SIDE_ERROR = 0.5;

const medianOf = (values: Float64Array): number => values.slice().sort()[values.length >> 1];

function flagsOf(
  patch: Patch,
  points: Uint32Array,
  uvs: Attributes['uvs'] = [],
  isLocked: (vertex: number) => boolean,
  isLarge: (triangle: number) => boolean,
): Uint8Array {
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
  readonly drift: number;
}

/** About half of a patch's triangles. It gives nothing if too few of them can go. */
export function simplify(
  patch: Patch,
  attributes: Attributes,
  isLocked: (vertex: number) => boolean,
): Simplified | undefined {
  const { positions } = patch;
  const areas = areasOf(positions, patch.indices);
  const median = medianOf(areas);
  const points = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const flags = flagsOf(
    patch,
    points,
    attributes.uvs,
    isLocked,
    (triangle) => median > 0 && areas[triangle] > LARGE * median,
  );
  const target = 3 * Math.ceil(TARGET_SHARE * areas.length);
  const judged = (indices: Uint32Array, moved: number): Simplified | undefined => {
    const [before, after] = [sumOf(areas), sumOf(areasOf(positions, indices))];
    const losses = LOSSES.map(({ free, weight }) => weight * Math.sqrt(Math.max((1 - free) * before - after, 0)));
    const error = Math.max(moved, SIDE_ERROR * Math.sqrt(median), ...losses);
    const isWorth = indices.length > 0 && indices.length <= MOST_KEPT * patch.indices.length;
    return isWorth && Number.isFinite(error) ? { indices, error, drift: moved } : undefined;
  };

  const [values, weights] = weighAttributes(patch, attributes);
  const collapsed = judged(
    ...MeshoptSimplifier.simplifyWithAttributes(
      patch.indices,
      positions,
      3,
      values,
      weights.length,
      weights,
      flags,
      target,
      Infinity,
      ['ErrorAbsolute', 'Permissive'],
    ),
  );
  if (collapsed && collapsed.error <= MERGED_SIDE_ERROR * Math.sqrt(median)) return collapsed;

  const [indices, share] = MeshoptSimplifier.simplifySloppy(
    patch.indices,
    positions,
    3,
    flags.map((flag) => flag && LOCKED),
    target,
    1,
  );
  const side = Math.sqrt(medianOf(areasOf(positions, indices)));
  const merged = judged(
    indices,
    Math.max(MERGED_ERROR * share * MeshoptSimplifier.getScale(positions, 3), MERGED_SIDE_ERROR * side),
  );
  if (!merged || (collapsed && collapsed.error <= merged.error)) return collapsed;
  if (attributes.normals) turnNormals(patch, indices, points, attributes.normals, flags);
  return merged;
}
