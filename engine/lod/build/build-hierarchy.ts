import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { boxOfPoints, boxRadius, emptyBox, growBox } from '../../core/box.ts';
import { isWorthClustering, type Hierarchy } from '../hierarchy.ts';
import type { Attributes } from './attributes.ts';
import { borderErrors } from './borders.ts';
import { clustersOf, type Draft } from './cluster.ts';
import { groupsOf } from './groups.ts';
import { withHubsSplit } from './hubs.ts';
import { pack } from './pack.ts';
import { Patches, type Patch } from './patch.ts';
import { simplify, type Simplified } from './simplify.ts';

export interface Surface extends Attributes {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

/** A cluster is tried in this many groups. It is then left as it is, which keeps the build's time linear. */
const MOST_FAILURES = 3;
/** The coarser levels together have at most this many times the triangles of the full mesh. */
const MOST_ADDED = 1.25;
/** A wall hides or is hidden by itself, so a cluster's area is at most this share of the square of the mesh's radius. */
const MOST_AREA = 1 / 64;
/** From so far off that this many errors make its side, a cluster of any area is small in the picture. */
const AREA_SIDE = 256;
/** Each level must have more error than the one below, even where nothing has moved: in radii of the mesh, and as a share. */
const LEAST_ERROR = 2 ** -20;
const LEAST_GROWTH = 1 / 8;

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

/**
 * Simplifies a group whose error so far is `below`. If its borders with other parts hold it back, the half of them that
 * belong to the smallest things give way, at an error at which that cannot show.
 */
function simplifyWithin(
  patch: Patch,
  attributes: Attributes,
  isLocked: (vertex: number) => boolean,
  borders: Float32Array,
  below: number,
): Simplified | undefined {
  const attempt = (error: number): Simplified | undefined =>
    simplify(patch, attributes, (vertex) => isLocked(vertex) || borders[vertex] > error);
  const first = attempt(below);
  if (first) return first;
  const held = Float32Array.from(patch.vertices, (vertex) => borders[vertex]).filter(
    (error) => error > below && error < Infinity,
  );
  const released = held.sort()[held.length >> 1];
  const second = held.length ? attempt(released) : undefined;
  return second && { ...second, error: Math.max(second.error, released) };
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

  let level = clustersOf(withHubsSplit(patches.of([indices])), mostArea);
  const all = [...level];
  let room = MOST_ADDED * indices.length;
  while (level.length) {
    const groups = groupsOf(level, points);
    const locks = fixed.slice();
    lockBorders(locks, groups, points);
    level = groups.flatMap((group) => {
      const patch = patches.of(group.map((draft) => draft.indices));
      const below = Math.max(...group.map(({ own }) => own.error));
      const fewer = simplifyWithin(patch, surface, (vertex) => locks[points[vertex]] > 0, borders, below);
      if (fewer && fewer.indices.length <= room) {
        room -= fewer.indices.length;
        const error = Math.hypot(below, Math.max(fewer.error, LEAST_ERROR * radius, LEAST_GROWTH * below));
        const drift = Math.hypot(Math.max(...group.map(({ own }) => own.drift)), fewer.drift);
        const deviation = { error, drift, box: group.reduce((box, { own }) => growBox(box, own.box), emptyBox()) };
        for (const draft of group) draft.parent = deviation;
        const coarser = clustersOf(
          { ...patch, indices: fewer.indices },
          Math.max(mostArea, (AREA_SIDE * error) ** 2),
          deviation,
        );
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
