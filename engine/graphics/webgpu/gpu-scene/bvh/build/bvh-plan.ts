import { MAX_HEIGHT } from '../layout.ts';

/** How many clusters a workgroup of agglomerate.wgsl takes, and how many it passes on. */
export const RUN = 256;
const KEPT = 64;

/** The height left for the last run, which needs 8, and for each earlier one, which needs 2. */
const ROOT_HEIGHT = 12;
const RUN_HEIGHT = 3;

const RADIUS = 8;
/** Every ray meets the top of a tree, so more care is taken there. */
const ROOT_RADIUS = 32;

export interface BvhSite {
  readonly leafCount: number;
  /** The first of as many nodes as it has leaves. This one stays free, so it may be the root. It is never 0. */
  readonly firstNode: number;
  readonly root: number;
}

export interface BvhPlan {
  /** For each dispatch, the words of its `Job`s. */
  readonly levels: number[][];
  /** The leaves, and after them all that is passed from level to level. */
  readonly clusterCount: number;
}

const passedOn = (count: number): number => Math.ceil(count / RUN) * KEPT;
const levelsAbove = (count: number): number => (count > RUN ? 1 + levelsAbove(passedOn(count)) : 0);

/** Lays out the work of building trees whose leaves follow one another. Unsorted leaves must fit one run. */
export function planBvhs(trees: readonly BvhSite[], leafCount: number, sorted: boolean): BvhPlan {
  const levels: number[][] = [];
  let [firstLeaf, clusterCount] = [0, leafCount];
  for (const tree of trees) {
    let [first, count] = [firstLeaf, tree.leafCount];
    firstLeaf += count;
    for (let level = 0, above = levelsAbove(count); above >= 0; level++, above--) {
      const jobs = (levels[level] ??= []);
      const passedTo = clusterCount;
      for (let at = 0; at < count; at += RUN) {
        jobs.push(first + at, Math.min(count - at, RUN), level ? 0 : tree.firstNode + at);
        if (!above) jobs.push(1, tree.root, MAX_HEIGHT, sorted ? ROOT_RADIUS : RUN);
        else {
          jobs.push(KEPT, clusterCount, MAX_HEIGHT - ROOT_HEIGHT - RUN_HEIGHT * (above - 1), RADIUS);
          clusterCount += KEPT;
        }
      }
      [first, count] = [passedTo, passedOn(count)];
    }
  }
  return { levels, clusterCount };
}
