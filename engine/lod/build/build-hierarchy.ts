import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { boxOfPoints, boxRadius, emptyBox, growBox } from '../../core/box.ts';
import { isWorthClustering, type Hierarchy } from '../hierarchy.ts';
import { borderErrors } from './borders.ts';
import { clustersOf, type Draft } from './cluster.ts';
import { groupsOf } from './groups.ts';
import { pack } from './pack.ts';
import { Patches } from './patch.ts';
import { simplify, T, type Attributes, type Simplified } from './simplify.ts';

export interface Surface extends Attributes {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

/** A cluster is tried in this many groups. It is then left as it is, which keeps the build's time linear. */
const MOST_FAILURES = 3;
/** The coarser levels together have at most this many times the triangles of the full mesh. */
const MOST_ADDED = 1.25;
/** A wall hides or is hidden by itself, so a cluster's area is at most this share of the square of the mesh's radius. */
const MOST_AREA = T.area ?? 1 / 64;
/** In radii of the mesh. Each level must have more error than the one below, even where nothing has moved. */
const LEAST_ERROR = 2 ** -20;

/** Marks the points that two groups share, so that each can be simplified alone and they still meet. */
function lockBorders(locks: Uint8Array, groups: readonly Draft[][], points: Uint32Array): void {
  const users = new Int32Array(points.length).fill(-1);
  groups.forEach((group, user) => {
    for (const { indices } of group) {
      for (let i = 0; i < indices.length; i++) {
        const point = points[indices[i]];
        if (users[point] >= 0 && users[point] !== user) locks[point] = 1;
        users[point] = user;
      }
    }
  });
}

/** `borders` are from `borderErrors`. Both of meshoptimizer's modules must be ready. */
export function buildHierarchy(surface: Surface, borders: Float32Array): Hierarchy {
  const { positions } = surface;
  const indices = surface.indices.subarray(0, surface.indices.length - (surface.indices.length % 3));
  const points = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const fixed = new Uint8Array(points.length);
  const radius = boxRadius(boxOfPoints(positions)) || 1;
  const mostArea = MOST_AREA * radius ** 2;
  const patches = new Patches(positions);

  let level = clustersOf(patches.of([indices]), mostArea);
  const all = [...level];
  let room = MOST_ADDED * indices.length;
  while (level.length) {
    const groups = groupsOf(level, points);
    const locks = fixed.slice();
    lockBorders(locks, groups, points);
    level = groups.flatMap((group) => {
      const patch = patches.of(group.map((draft) => draft.indices));
      const below = Math.max(...group.map(({ own }) => own.error));
      // Where the borders hold it back, those of the smallest things give way, at an error at which that cannot show.
      const attempt = (error: number): Simplified | undefined => {
        const made = simplify(patch, surface, (vertex) => locks[points[vertex]] > 0 || borders[vertex] > error);
        return made && { ...made, error: Math.max(made.error, error - below) };
      };
      let fewer = attempt(below);
      if (!fewer) {
        const held = patch.vertices.reduce<number[]>((list, vertex) => (borders[vertex] > below && borders[vertex] < Infinity ? [...list, borders[vertex]] : list), []).sort((a, b) => a - b);
        if (held.length) fewer = attempt(held[held.length >> 1]);
      }
      if (fewer && fewer.indices.length <= room) {
        room -= fewer.indices.length;
        const error = Math.hypot(below, Math.max(fewer.error, LEAST_ERROR * radius, below / 8));
        const deviation = { error, box: group.reduce((box, { own }) => growBox(box, own.box), emptyBox()) };
        for (const draft of group) draft.parent = deviation;
        const coarser = clustersOf({ ...patch, indices: fewer.indices }, Math.max(mostArea, (256 * error) ** 2), deviation);
        all.push(...coarser);
        return coarser;
      }
      return group.filter((draft) => {
        if (++draft.failures < MOST_FAILURES && groups.length > 1) return true;
        for (const vertex of draft.indices) fixed[points[vertex]] = 1;
        return false;
      });
    });
  }
  return pack(all, points.length);
}

/** The parts of one mesh. */
export type MeshJob = readonly Surface[];

export function buildHierarchies(parts: MeshJob): (Hierarchy | null)[] {
  const borders = borderErrors(parts);
  return parts.map((part, i) => (isWorthClustering(part) ? buildHierarchy(part, borders[i]) : null));
}
