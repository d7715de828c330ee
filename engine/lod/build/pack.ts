import type { Box } from '../../core/box.ts';
import type { Cut, Hierarchy } from '../hierarchy.ts';
import { Cluster, NEVER } from '../layout.ts';
import type { Draft } from './cluster.ts';

/** The error of each cut is a power of two. */
const octaveOf = (error: number): number => Math.ceil(Math.log2(error));
const descending = (a: number, b: number): number => Number(a < b) - Number(a > b);

function writeBox(out: Float32Array, at: number, box: Box): void {
  for (let axis = 0; axis < 3; axis++) {
    out[at + axis] = (box[axis] + box[axis + 3]) / 2;
    out[at + axis + 3] = (box[axis + 3] - box[axis]) / 2;
  }
}

/** `drafts` are in the order of their indices. */
function cutAt(drafts: readonly Draft[], error: number): Cut {
  const ranges: number[] = [];
  let [at, end, total] = [0, -1, 0];
  for (const { indices, own, parent } of drafts) {
    if (own.error <= error && parent.error > error) {
      if (at !== end) ranges.push(at, 0);
      ranges[ranges.length - 1] += indices.length;
      total += indices.length;
      end = at + indices.length;
    }
    at += indices.length;
  }
  return { error, ranges, triangleCount: total / 3 };
}

/** Lays out the indices by the octave of their error, and then by their parent's, so that each cut is a few ranges. */
export function pack(drafts: Draft[], vertexCount: number): Hierarchy {
  drafts.sort((a, b) => b.parent.error - a.parent.error);
  const laidOut = [...drafts].sort((a, b) => descending(octaveOf(b.own.error), octaveOf(a.own.error)));
  const total = drafts.reduce((sum, { indices }) => sum + indices.length, 0);
  // A buffer's length must be a multiple of four bytes.
  const indices = vertexCount < 0xffff ? new Uint16Array(total + (total & 1)) : new Uint32Array(total);
  const starts = new Map<Draft, number>();
  let end = 0;
  for (const draft of laidOut) {
    starts.set(draft, end);
    indices.set(draft.indices, end);
    end += draft.indices.length;
  }

  const clusters = new Float32Array(drafts.length * Cluster.length);
  const words = new Uint32Array(clusters.buffer);
  drafts.forEach((draft, i) => {
    const at = i * Cluster.length;
    writeBox(clusters, at + Cluster.bounds, draft.bounds);
    writeBox(clusters, at + Cluster.errorBox, draft.own.box);
    writeBox(clusters, at + Cluster.parentBox, draft.parent.box);
    clusters[at + Cluster.error] = draft.own.error;
    clusters[at + Cluster.parentError] = draft.parent.error;
    clusters[at + Cluster.drift] = draft.own.drift;
    clusters[at + Cluster.area] = (3 * draft.area) / draft.indices.length;
    words[at + Cluster.firstTriangle] = (starts.get(draft) as number) / 3;
    words[at + Cluster.triangleCount] = draft.indices.length / 3;
  });

  const errors = new Set(laidOut.map(({ own }) => 2 ** octaveOf(own.error)));
  return {
    indices,
    clusters,
    cuts: [...errors].filter((error) => error < NEVER).map((error) => cutAt(laidOut, error)),
  };
}
