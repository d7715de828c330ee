import { expect } from '@open-wc/testing';
import { clustersNeededAt, cutWithin, indicesOf } from '../../../engine/lod/hierarchy.ts';
import { Cluster } from '../../../engine/lod/layout.ts';
import { buildHierarchiesOf, hierarchyOf } from '../../../engine/lod/request.ts';
import { meshOfParts } from '../../../engine/world/mesh.ts';
import { gridOf, leaves, lumpyRing } from '../../support/dense-meshes.js';
import { dice } from '../../support/random.js';

async function build(...parts) {
  const { primitives } = meshOfParts(parts);
  await buildHierarchiesOf(primitives, new AbortController().signal);
  return primitives.map((primitive) => ({ ...primitive, hierarchy: hierarchyOf(primitive) }));
}

const trianglesOf = (indices) =>
  Array.from({ length: indices.length / 3 }, (_, i) => [...indices.subarray(3 * i, 3 * i + 3)]);

/** Each from its least corner on, so that only a change of winding tells. */
const canonical = (indices) =>
  trianglesOf(indices)
    .map((corners) => corners.map((_, i) => corners[(i + corners.indexOf(Math.min(...corners))) % 3]).join())
    .sort();

/** The edges, by their ends' places, that are not run along equally often each way. */
function openEdges(parts) {
  const counts = new Map();
  for (const { positions, triangles } of parts) {
    for (const corners of triangles) {
      const places = corners.map((vertex) => positions.subarray(3 * vertex, 3 * vertex + 3).join());
      places.forEach((from, i) => {
        const to = places[(i + 1) % 3];
        const key = [from, to].sort().join(' ');
        counts.set(key, (counts.get(key) ?? 0) + Math.sign(from.localeCompare(to)));
      });
    }
  }
  return [...counts].flatMap(([key, count]) => (count ? key : [])).sort();
}

/** The triangles of the clusters that an eye would choose, by the shader's rule, tried on every cluster. */
function seenFrom({ hierarchy: { clusters, indices } }, eye, errorPerMetre) {
  const words = new Uint32Array(clusters.buffer);
  const triangles = [];
  for (let at = 0; at < clusters.length; at += Cluster.length) {
    const isFine = (error, box) => {
      const gaps = eye.map(
        (value, axis) => Math.abs(clusters[at + box + axis] - value) - clusters[at + box + 3 + axis],
      );
      return clusters[at + error] <= errorPerMetre * Math.hypot(...gaps.map((gap) => Math.max(gap, 0)));
    };
    if (!isFine(Cluster.error, Cluster.errorBox) || isFine(Cluster.parentError, Cluster.parentBox)) continue;
    const first = 3 * words[at + Cluster.firstTriangle];
    triangles.push(...trianglesOf(indices.subarray(first, first + 3 * words[at + Cluster.triangleCount])));
  }
  return triangles;
}

describe('a cluster hierarchy', () => {
  let halves;
  before(async () => (halves = await build(lumpyRing(64, [0, 0.5]), lumpyRing(64, [0.5, 1]))));

  it('begins with all the triangles of its mesh, whatever they are like', async () => {
    const roll = dice(1);
    const positions = Float32Array.from({ length: 90 }, () => roll.integer(3));
    const tangle = { positions, indices: Uint32Array.from({ length: 3000 }, () => roll.integer(30)) };
    const point = { positions: new Float32Array(9), indices: Uint32Array.from({ length: 300 }, (_, i) => i % 3) };
    for (const { indices, hierarchy } of [...halves, ...(await build(tangle, point, leaves(roll, 500, 0.5)))]) {
      const isWhole = (corners) => new Set(corners.split(',')).size === 3;
      const own = hierarchy.indices.subarray(0, indices.length);
      expect(canonical(own).filter(isWhole)).to.deep.equal(canonical(indices).filter(isWhole));
      expect(hierarchy.cuts[0]).to.deep.equal({
        error: 0,
        ranges: [0, indices.length],
        triangleCount: indices.length / 3,
      });
      expect(hierarchy.indices.length).to.be.at.most(2.25 * indices.length + 1);
    }
  });

  it('has no crack from any eye, nor between two parts of a mesh', () => {
    const roll = dice(2);
    const counts = new Set();
    for (let trial = 0; trial < 8; trial++) {
      const eye = roll.direction().map((value) => value * roll.between(1, 6));
      const parts = halves.map((half) => ({ ...half, triangles: seenFrom(half, eye, 0.01) }));
      expect(openEdges(parts)).to.deep.equal([]);
      counts.add(parts[0].triangles.length);
    }
    expect(counts.size).to.be.above(2);
  });

  it('has cuts that shrink, and that stay near the surface', () => {
    const [{ hierarchy, positions }] = halves;
    expect(cutWithin(hierarchy, 0.05).triangleCount).to.be.below(8192 / 8);
    for (const cut of hierarchy.cuts.filter(({ error }) => error && error < 0.1)) {
      for (const corners of trianglesOf(indicesOf(hierarchy, cut))) {
        const [x, y, z] = [0, 1, 2].map((axis) =>
          corners.reduce((sum, vertex) => sum + positions[3 * vertex + axis] / 3, 0),
        );
        const [a, b] = [Math.atan2(z, x), Math.atan2(-y, Math.hypot(x, z) - 1)];
        const off = Math.hypot(y, Math.hypot(x, z) - 1) - 0.4 - 0.03 * Math.sin(5 * a) * Math.sin(4 * b);
        expect(Math.abs(off)).to.be.below(2 * cut.error + 0.002);
      }
      const needed = clustersNeededAt(hierarchy, cut.error);
      const replaced = hierarchy.clusters.filter(
        (value, i) => i % Cluster.length === Cluster.parentError && value <= cut.error,
      );
      expect(needed + replaced.length).to.equal(hierarchy.clusters.length / Cluster.length);
    }
  });

  it('keeps the whole edge of a tile, which another may meet', async () => {
    const [tile] = await build(gridOf(48, (u, v) => [u, 0.05 * Math.sin(6 * u + 4 * v), v]));
    const coarsest = trianglesOf(indicesOf(tile.hierarchy, tile.hierarchy.cuts.at(-1)));
    expect(coarsest.length).to.be.below(400);
    expect(openEdges([{ ...tile, triangles: coarsest }])).to.deep.equal(
      openEdges([{ ...tile, triangles: trianglesOf(tile.indices) }]),
    );
  });

  it('is built of a fan, whose triangles all share one vertex, without quadratic time', async () => {
    const count = 100_000;
    const angleOf = (i) => (Math.floor(i / 3) * Math.PI) / count;
    const positions = new Float32Array(3 * (count + 2)).map((_, i) =>
      i < 3 ? 0 : [Math.cos, Math.sin, () => 0][i % 3](angleOf(i)),
    );
    const indices = new Uint32Array(3 * count).map((_, i) => i % 3 && Math.floor(i / 3) + (i % 3));
    const [{ hierarchy }] = await build({ positions, indices });
    const own = hierarchy.indices.subarray(0, indices.length);
    expect(own.toSorted().join() === indices.toSorted().join()).to.be.true;
  }).timeout(12_000);

  it('is built for whoever still wants it, when another caller gives up', async () => {
    const { primitives } = meshOfParts([lumpyRing(16)]);
    const [first, second] = [new AbortController(), new AbortController()];
    const builds = [first, second].map(({ signal }) => buildHierarchiesOf(primitives, signal));
    first.abort();
    expect((await Promise.allSettled(builds)).map(({ status }) => status)).to.deep.equal(['rejected', 'fulfilled']);
    expect(hierarchyOf(primitives[0]).cuts.length).to.be.above(1);
  });
});
