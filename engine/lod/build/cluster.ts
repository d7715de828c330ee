import { MeshoptClusterizer } from 'meshoptimizer/clusterizer';
import { emptyBox, type Box } from '../../core/box.ts';
import { NEVER } from '../layout.ts';
import { areaOf, areasOf, sumOf, type Patch } from './patch.ts';

const MOST_TRIANGLES = 128;
const LEAST_TRIANGLES = 48;
/** The clusterizer's own limit. Vertices are not stored by cluster, so they need no other. */
const MOST_VERTICES = 256;
/** A cluster this many times wider than is usual for its mesh ends early, so that far parts do not share one. */
const SPLIT_FACTOR = 2;

/** How far some clusters stray from the full mesh, and where. */
export interface Deviation {
  readonly error: number;
  /** The part of that by which the surface may really have moved. */
  readonly drift: number;
  readonly box: Box;
}

/** A cluster while its hierarchy is built. */
export interface Draft {
  readonly indices: Uint32Array;
  readonly bounds: Box;
  readonly area: number;
  readonly own: Deviation;
  parent: Deviation;
  /** How many of its groups could not be simplified. */
  failures: number;
}

function boundsOf(positions: Float32Array, corners: ArrayLike<number>): Box {
  const box = emptyBox();
  for (let i = 0; i < corners.length; i++) {
    for (let axis = 0, at = 3 * corners[i]; axis < 3; axis++, at++) {
      if (positions[at] < box[axis]) box[axis] = positions[at];
      if (positions[at] > box[axis + 3]) box[axis + 3] = positions[at];
    }
  }
  return box;
}

/** Halves some triangles across the longest side of their box, until each part has no more than this area. */
function* withinArea(positions: Float32Array, corners: Uint32Array, most: number): Generator<Uint32Array> {
  const triangles = Array.from({ length: corners.length / 3 }, (_, i) => 3 * i);
  const areas = triangles.map((at) => areaOf(positions, corners, at));
  // Two triangles are mostly one face.
  if (triangles.length <= 2 || areas.reduce((sum, area) => sum + area) <= most) return yield corners;
  const boxes = triangles.map((at) => boundsOf(positions, corners.subarray(at, at + 3)));
  const middles = [0, 1, 2].map((axis) => boxes.map((box) => box[axis] + box[axis + 3]));
  const spreads = middles.map((along) => Math.max(...along) - Math.min(...along));
  const along = middles[spreads.indexOf(Math.max(...spreads))];
  const split = (Math.max(...along) + Math.min(...along)) / 2;
  const halves = [true, false].map((isLow) => triangles.filter((at) => along[at / 3] < split === isLow));
  if (!halves[0].length) return yield corners;
  for (const half of halves) {
    const own = Uint32Array.from(half.flatMap((at) => [corners[at], corners[at + 1], corners[at + 2]]));
    yield* withinArea(positions, own, most);
  }
}

/**
 * Splits a patch's triangles into clusters, which have no more than `mostArea` if their triangles allow. With no
 * `deviation` they are of the full mesh.
 */
export function clustersOf({ positions, vertices, indices }: Patch, mostArea: number, deviation?: Deviation): Draft[] {
  const { meshlets, meshletCount, ...local } = MeshoptClusterizer.buildMeshletsFlex(
    indices,
    positions,
    3,
    MOST_VERTICES,
    LEAST_TRIANGLES,
    MOST_TRIANGLES,
    0,
    SPLIT_FACTOR,
  );
  const drafts: Draft[] = [];
  for (let at = 0; at < 4 * meshletCount; at += 4) {
    const [firstVertex, firstCorner, , count] = meshlets.subarray(at, at + 4);
    const whole = new Uint32Array(3 * count);
    for (let i = 0; i < whole.length; i++) whole[i] = local.vertices[firstVertex + local.triangles[firstCorner + i]];
    for (const corners of withinArea(positions, whole, mostArea)) {
      const bounds = boundsOf(positions, corners);
      const area = sumOf(areasOf(positions, corners));
      const own = deviation ?? { error: 0, drift: 0, box: bounds };
      const parent = { ...own, error: NEVER };
      drafts.push({ indices: corners.map((corner) => vertices[corner]), bounds, area, own, parent, failures: 0 });
    }
  }
  return drafts;
}
