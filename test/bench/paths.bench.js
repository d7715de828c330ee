import { ProbePlacer } from '../../engine/acoustics/probes/placement/placer.ts';
import { ProbeTree } from '../../engine/acoustics/probes/probe-tree.ts';
import { OcclusionSolver } from '../../engine/acoustics/simulation/occlusion.ts';
import { RayScene } from '../../engine/rays/ray-scene.ts';
import { DEFAULT_SOUND } from '../../engine/audio/playback/settings.ts';
import { World } from '../../engine/world/world.ts';
import { buildLevel, roomGrid } from '../support/levels.js';
import { dice } from '../support/random.js';

const SOUNDS = 64;
const WARM_UP = 60;
/** A frame's step at 1.4 m/s, along the first row of rooms and through its doors. */
const STEP = 1.4 / 60;
const STEPS = 300;

export default function () {
  const roll = dice(1);
  const { boxes, centers } = roomGrid(5, 2);
  const world = new World();
  buildLevel(world, boxes);
  const rays = new RayScene(world);
  const layout = new ProbePlacer(world, rays).place({ spacing: null, bounds: null });
  const graph = { layout, tree: new ProbeTree(layout.positions) };
  // In the other row, where a door shows few of them at a time.
  const sources = Array.from({ length: SOUNDS }, () => [
    roll.pick(centers)[0] + roll.pick([-1, 1]) * roll.between(1.5, 2.7),
    roll.between(0.5, 2.5),
    roll.between(6.5, 11.5),
  ]);

  const { sourceRadius } = DEFAULT_SOUND;
  const solver = new OcclusionSolver();
  const times = [];
  let pathed = 0;
  for (let step = -WARM_UP; step < STEPS; step++) {
    const query = { ear: [3 + step * STEP, 1.6, 3], sourceRadius, ignore: [], earCarrier: null, revision: 0 };
    const start = performance.now();
    const occlusions = sources.map((source) => solver.solve(rays, graph, { ...query, source }, 100));
    if (step < 0) continue;
    times.push(performance.now() - start);
    pathed += occlusions.filter(({ diffraction }) => diffraction).length / STEPS;
  }
  rays.dispose();
  times.sort((a, b) => a - b);
  const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(share * STEPS)]);
  return [
    {
      work: `Solving ${SOUNDS} blocked sounds in ten rooms, for each step of a walking ear`,
      ours: `${median.toFixed(1)} ms`,
      result: `${slow.toFixed(1)} ms at the 95th percentile, with ${pathed.toFixed(0)} paths found`,
      target: '5 ms on the calling thread',
      met: median <= 5,
    },
  ];
}
