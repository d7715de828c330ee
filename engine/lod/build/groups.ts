import { emptyBox, growBox, type Box } from '../../core/box.ts';
import type { Draft } from './cluster.ts';

/** Larger groups have less border to lock, and smaller ones follow the distance from the eye more closely. */
const MOST_TRIANGLES = 1536;
/** Each round of pairing may double a group. */
const ROUNDS = 6;

interface Group {
  readonly drafts: Draft[];
  readonly box: Box;
  triangles: number;
  /** How many points it shares with each group that it touches. */
  readonly neighbours: Map<Group, number>;
}

function absorb(group: Group, other: Group): void {
  group.drafts.push(...other.drafts.splice(0));
  group.triangles += other.triangles;
  growBox(group.box, other.box);
  for (const [neighbour, shared] of other.neighbours) {
    neighbour.neighbours.delete(other);
    if (neighbour !== group) link(group, neighbour, shared);
  }
}

function link(a: Group, b: Group, shared: number): void {
  const sum = (a.neighbours.get(b) ?? 0) + shared;
  a.neighbours.set(b, sum);
  b.neighbours.set(a, sum);
}

/** Joins each group to the neighbour with which it shares the most border for their size. */
function pairNeighbours(groups: Group[]): Group[] {
  const paired = new Set<Group>();
  for (const group of groups.sort((a, b) => a.triangles - b.triangles)) {
    if (paired.has(group)) continue;
    let [best, bestScore] = [group, 0];
    for (const [other, shared] of group.neighbours) {
      const score = shared / Math.sqrt(other.triangles) / (paired.has(other) ? 2 : 1);
      if (score > bestScore && group.triangles + other.triangles <= MOST_TRIANGLES) [best, bestScore] = [other, score];
    }
    if (best === group) continue;
    absorb(best, group);
    paired.add(group).add(best);
  }
  return groups.filter(({ drafts }) => drafts.length);
}

/** Joins the groups that lie together without touching, as the small parts of a model do. */
function joinNearby(groups: Group[]): Draft[][] {
  if (groups.length === 1 || groups.reduce((sum, { triangles }) => sum + triangles, 0) <= MOST_TRIANGLES)
    return [groups.flatMap(({ drafts }) => drafts)];
  const all = groups.reduce((around, { box }) => growBox(around, box), emptyBox());
  const sides = [0, 1, 2].map((axis) => all[axis + 3] - all[axis]);
  const axis = sides.indexOf(Math.max(...sides));
  groups.sort((a, b) => a.box[axis] + a.box[axis + 3] - b.box[axis] - b.box[axis + 3]);
  const half = groups.length >> 1;
  return [...joinNearby(groups.slice(0, half)), ...joinNearby(groups.slice(half))];
}

/** Sorts clusters into the groups that are simplified together. `points` has one number for all vertices in one place. */
export function groupsOf(drafts: readonly Draft[], points: Uint32Array): Draft[][] {
  let groups = drafts.map((draft): Group => ({
    drafts: [draft],
    box: [...draft.bounds],
    triangles: draft.indices.length / 3,
    neighbours: new Map(),
  }));
  const lastUsers = new Int32Array(points.length).fill(-1);
  drafts.forEach(({ indices }, user) => {
    for (let i = 0; i < indices.length; i++) {
      const last = lastUsers[points[indices[i]]];
      if (last >= 0 && last !== user) link(groups[user], groups[last], 1);
      lastUsers[points[indices[i]]] = user;
    }
  });
  for (let round = 0; round < ROUNDS; round++) groups = pairNeighbours(groups);
  const isSmall = ({ triangles }: Group): boolean => triangles <= MOST_TRIANGLES / 2;
  const small = groups.filter(isSmall);
  const large = groups.filter((group) => !isSmall(group)).map((group) => group.drafts);
  return small.length ? [...large, ...joinNearby(small)] : large;
}
