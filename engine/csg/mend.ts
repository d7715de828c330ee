import type { Mesh as ManifoldMesh } from 'manifold-3d/manifold';
import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';

/** A position, a normal and texture coordinates. The triangles that meet there share the array. */
export type Vertex = Float32Array;

export interface Triangle {
  readonly corners: readonly Vertex[];
  /** Manifold's number for the piece that made it. */
  readonly source: number;
}

/** The relative error of a coordinate after a few roundings to 32 bits. */
const ROUNDING = 2 ** -22;
/** Most degenerate triangles go in the first round. One that outlasts all the rounds is harmless. */
const MOST_ROUNDS = 64;

const scratch: Vec3[] = [
  [0, 0, 0],
  [0, 0, 0],
];

export function trianglesOf({
  numProp,
  numVert,
  vertProperties,
  triVerts,
  runIndex,
  runOriginalID,
}: ManifoldMesh): Triangle[] {
  const vertices = Array.from({ length: numVert }, (_, i) => vertProperties.subarray(i * numProp, (i + 1) * numProp));
  const triangles: Triangle[] = [];
  runOriginalID.forEach((source, run) => {
    for (let at = runIndex[run]; at < runIndex[run + 1]; at += 3) {
      triangles.push({ source, corners: [0, 1, 2].map((corner) => vertices[triVerts[at + corner]]) });
    }
  });
  return triangles;
}

const samePlace = (a: Vertex, b: Vertex): boolean => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
const hasThreeCorners = ({ corners: [a, b, c] }: Triangle): boolean =>
  !samePlace(a, b) && !samePlace(b, c) && !samePlace(c, a);
const from = (corners: readonly Vertex[], first: number): Vertex[] => [0, 1, 2].map((i) => corners[(first + i) % 3]);
const edgeKey = (a: Vertex, b: Vertex): string => `${a[0]} ${a[1]} ${a[2]} ${b[0]} ${b[1]} ${b[2]}`;

/** If a triangle has one corner on the opposite edge, gives the ends of that edge and then that corner. */
function asNeedle({ corners }: Triangle, slack: number): Vertex[] | null {
  const [a, b, c] = corners;
  const [ab, bc, ca] = [vec3.distance(a, b), vec3.distance(b, c), vec3.distance(c, a)];
  const longest = Math.max(ab, bc, ca);
  const cross = vec3.cross(scratch[0], vec3.subtract(scratch[0], b, a), vec3.subtract(scratch[1], c, a));
  const thin = slack + (vec3.length(a) + longest) * ROUNDING;
  if (vec3.length(cross) > thin * longest || Math.min(ab, bc, ca) < 4 * thin) return null;
  return from(corners, [ab, bc, ca].indexOf(longest));
}

/**
 * Removes the triangles that `snap` has flattened, and keeps the surface closed: one that has become a line gives its
 * middle corner to its neighbour. Manifold's own `simplify` can fold faces over when given such triangles.
 */
export function mend(triangles: readonly Triangle[], slack: number): Set<Triangle> {
  const kept = new Set(triangles.filter(hasThreeCorners));
  let needles = [...kept].filter((triangle) => asNeedle(triangle, slack));
  const nearNeedles = new Set(needles.flatMap(({ corners }) => corners.map(([x]) => x)));
  const byEdge = new Map<string, Triangle[]>();
  const index = (triangle: Triangle): void =>
    triangle.corners.forEach((a, i) => {
      const b = triangle.corners[(i + 1) % 3];
      if (!nearNeedles.has(a[0]) || !nearNeedles.has(b[0])) return;
      const key = edgeKey(a, b);
      byEdge.set(key, [...(byEdge.get(key) ?? []), triangle]);
    });
  kept.forEach(index);

  const lengthOf = (needle: Triangle): number => {
    const [a, b] = asNeedle(needle, slack) as Vertex[];
    return vec3.distance(a, b);
  };

  function absorb(needle: Triangle): Triangle[] {
    const [a, b, middle] = asNeedle(needle, slack) as Vertex[];
    const neighbour = byEdge.get(edgeKey(b, a))?.find((each) => kept.has(each));
    if (!kept.has(needle) || !neighbour) return [];
    // The longer goes first, or two could hand a corner back and forth.
    if (asNeedle(neighbour, slack) && lengthOf(neighbour) > lengthOf(needle)) return [needle];
    const { corners, source } = neighbour;
    const [start, end, apex] = from(
      corners,
      corners.findIndex((corner) => samePlace(corner, b)),
    );
    const share = vec3.distance(start, middle) / vec3.distance(start, end);
    const split = start.map((value, i) => (i < 3 ? middle[i] : value + share * (end[i] - value)));
    const halves = [
      { source, corners: [start, split, apex] },
      { source, corners: [split, end, apex] },
    ].filter(hasThreeCorners);
    kept.delete(needle);
    kept.delete(neighbour);
    for (const half of halves) {
      kept.add(half);
      index(half);
    }
    return halves.filter((half) => asNeedle(half, slack));
  }

  for (let round = 0; needles.length && round < MOST_ROUNDS; round++) needles = needles.flatMap(absorb);
  return kept;
}
