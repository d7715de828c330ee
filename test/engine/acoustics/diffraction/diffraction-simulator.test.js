import { expect } from '@open-wc/testing';
import { ProbePlacer } from '../../../../engine/acoustics/probes/placement/placer.ts';
import { ProbeTree } from '../../../../engine/acoustics/probes/probe-tree.ts';
import { OcclusionSolver } from '../../../../engine/acoustics/simulation/occlusion.ts';
import { distance } from '../../../../engine/core/vec3.ts';
import { RayScene } from '../../../../engine/rays/ray-scene.ts';
import { World } from '../../../../engine/world/world.ts';
import { buildLevel, roomGrid } from '../../../support/levels.js';
import { dice } from '../../../support/random.js';

const FILTER = { flag: 'acoustics', ignore: [] };
const HEIGHT = 1.2;

/** Floyd and Warshall over the corners of all the doorways, which is exact for a level that is the same at any height. */
function shortestLength(rays, points) {
  const span = (a, b) => b.map((value, axis) => value - a[axis]);
  const lengths = points.map((a) =>
    points.map((b) => (rays.anyHit(a, span(a, b), 1, FILTER) ? Infinity : distance(a, b))),
  );
  for (const via of points.keys())
    for (const row of lengths) for (const to of points.keys()) row[to] = Math.min(row[to], row[via] + lengths[via][to]);
  return lengths[0][1];
}

function setUp(seed) {
  const random = dice(seed);
  const { boxes, centers, doors } = roomGrid(3, 2, { along: random.next });
  const world = new World();
  buildLevel(world, boxes);
  const rays = new RayScene(world);
  const layout = new ProbePlacer(world, rays).place({ spacing: null, bounds: null });
  const corners = doors.flatMap(([x, , z]) => {
    const [halfX, halfZ] = x % 6 ? [0.499, 0.101] : [0.101, 0.499];
    return [-1, 1].flatMap((i) => [-1, 1].map((j) => [x + i * halfX, HEIGHT, z + j * halfZ]));
  });
  const somewhere = () =>
    random.pick(centers).map((value, axis) => (axis === 1 ? HEIGHT : value + random.between(-2.8, 2.8)));
  return { rays, graph: { layout, tree: new ProbeTree(layout.positions) }, corners, somewhere };
}

const ask = (source, ear) => ({ source, ear, sourceRadius: 0, ignore: [], earCarrier: null, revision: 0 });

describe('diffraction', () => {
  for (const seed of [1, 2, 3]) {
    it(`finds nearly the shortest path between any two points, seed ${seed}`, () => {
      const { rays, graph, corners, somewhere } = setUp(seed);
      const solver = new OcclusionSolver();
      const ratios = [];
      for (let i = 0; i < 40; i++) {
        const [source, ear] = [somewhere(), somewhere()];
        const { diffraction, transmission } = solver.solve(rays, graph, ask(source, ear), 100);
        if (transmission[1] === 1) continue;
        const length = distance(source, diffraction.first) + diffraction.span + distance(diffraction.last, ear);
        ratios.push(length / shortestLength(rays, [source, ear, ...corners]));
      }
      ratios.sort((a, b) => a - b);
      expect(ratios[0]).to.be.above(0.999);
      expect(ratios[Math.floor(0.8 * ratios.length)]).to.be.below(1.02);
      expect(ratios.at(-1)).to.be.below(1.25);
      rays.dispose();
    });
  }

  it('answers the same from a shared search as from a fresh one', () => {
    const { rays, graph, somewhere } = setUp(4);
    const [shared, ear] = [new OcclusionSolver(), somewhere()];
    for (let i = 0; i < 40; i++) {
      const query = ask(somewhere(), ear);
      expect(shared.solve(rays, graph, query, 100)).to.deep.equal(new OcclusionSolver().solve(rays, graph, query, 100));
    }
    rays.dispose();
  });
});
