import type { Patch } from './patch.ts';

const MOST_USES = 256;

/**
 * The clusterizer looks through all of a vertex's triangles for each one that it takes, which in a fan is quadratic. So
 * a vertex gets a copy for each so many of its triangles.
 */
export function withHubsSplit(patch: Patch): Patch {
  const count = patch.vertices.length;
  const uses = new Uint32Array(count);
  const latest = uses.map((_, i) => i);
  const hubs: number[] = [];
  const indices = patch.indices.map((vertex) => {
    if (uses[vertex] && uses[vertex] % MOST_USES === 0) latest[vertex] = count + hubs.push(vertex) - 1;
    uses[vertex]++;
    return latest[vertex];
  });
  if (!hubs.length) return patch;
  const originalOf = (i: number): number => (i < count ? i : hubs[i - count]);
  const vertices = new Uint32Array(count + hubs.length).map((_, i) => patch.vertices[originalOf(i)]);
  const positions = new Float32Array(3 * vertices.length).map(
    (_, i) => patch.positions[3 * originalOf(Math.floor(i / 3)) + (i % 3)],
  );
  return { vertices, positions, indices };
}
