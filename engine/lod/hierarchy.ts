import { Cluster } from './layout.ts';

/** The whole surface at one level of detail. */
export interface Cut {
  /** How far it may stray from the full mesh, in the mesh's units. */
  readonly error: number;
  /** The first index and the count of each run of the hierarchy's `indices`. */
  readonly ranges: readonly number[];
  readonly triangleCount: number;
}

/**
 * A primitive's clusters at every level of detail (Karis et al., "A deep dive into Nanite", 2021). All of them use the
 * primitive's own vertices.
 */
export interface Hierarchy {
  /** The full mesh's triangles come first, in another order than the primitive's. */
  readonly indices: Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;
  /** A `Cluster` record for each, from the greatest `parentError` down. The counts are integers' bits. */
  readonly clusters: Float32Array<ArrayBuffer>;
  /** From the full mesh, whose error is 0, to the coarsest. */
  readonly cuts: readonly Cut[];
}

/** All that whole cuts are taken from. */
export type Levels = Pick<Hierarchy, 'indices' | 'cuts'>;

/** The coarsest cut that is within an error. */
export function cutWithin({ cuts }: Levels, error: number): Cut {
  let level = 0;
  while (level + 1 < cuts.length && cuts[level + 1].error <= error) level++;
  return cuts[level];
}

/** How many of the first clusters may be in a cut that allows this error or more. The rest are replaced in it. */
export function clustersNeededAt({ clusters }: Hierarchy, error: number): number {
  let [low, high] = [0, clusters.length / Cluster.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (clusters[middle * Cluster.length + Cluster.parentError] > error) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function indicesOf({ indices }: Levels, { ranges, triangleCount }: Cut): Uint32Array<ArrayBuffer> {
  const joined = new Uint32Array(3 * triangleCount);
  for (let i = 0, at = 0; i < ranges.length; at += ranges[i + 1], i += 2)
    joined.set(indices.subarray(ranges[i], ranges[i] + ranges[i + 1]), at);
  return joined;
}

const LEAST_TRIANGLES = 16;
/** The indices of all levels must then fit the 128 MiB that a shader may bind. */
const MOST_TRIANGLES = 4_900_000;

export const isWorthClustering = ({ indices }: { readonly indices: Uint32Array }): boolean =>
  indices.length >= 3 * LEAST_TRIANGLES && indices.length <= 3 * MOST_TRIANGLES;
