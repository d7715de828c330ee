import { Vector3 } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { nextTask } from '../../engine/core/next-task.ts';
import { gridAround } from '../../engine/distance/grid.ts';
import { TreeField } from '../../engine/distance/trees/tree-field.ts';
import { apartmentWorld } from '../engine/rays/apartment.js';
import { pointsIn } from '../support/distances.js';
import { hasModels, NO_MODELS } from '../support/models.js';
import { mergedGeometry } from './merged-geometry.js';

const POINTS = 50_000;
const LONG_TASK_MS = 50;

/** What some work gives, the milliseconds that it takes, and the longest that the page waits for a turn meanwhile. */
async function timed(work) {
  const began = performance.now();
  let [longest, ms] = [0, 0];
  const done = work().finally(() => (ms = performance.now() - began));
  for (let last = began; !ms; last = performance.now()) {
    await nextTask();
    longest = Math.max(longest, performance.now() - last);
  }
  return { value: await done, ms, longest };
}

const shortTasks = ({ longest }) => ({ target: `no task of ${LONG_TASK_MS} ms`, met: longest < LONG_TASK_MS });

export default async function () {
  if (!hasModels) return [{ work: 'The apartment', skipped: NO_MODELS }];
  const world = await apartmentWorld();
  const field = new TreeField(world);
  const build = () => timed(() => field.build((box) => gridAround(box, 64), new AbortController().signal));
  const first = await build();
  const [{ node }] = world.bodies;
  node.position = node.position.map((x) => x + 0.01);
  const refresh = await build();

  const points = pointsIn(field.grid, POINTS);
  const queries = await timed(() => field.sample(points));
  field.dispose();
  const peer = new MeshBVH(mergedGeometry(world), { strategy: SAH });
  const [at, hit] = [new Vector3(), {}];
  const nearest = await timed(async () =>
    points.map((point) => peer.closestPointToPoint(at.fromArray(point), hit).distance),
  );
  const worst = queries.value.reduce(
    (most, { distance }, i) => (distance > 0 ? Math.max(most, Math.abs(distance - nearest.value[i])) : most),
    0,
  );
  const each = ({ ms }) => `${((1000 * ms) / POINTS).toFixed(0)} µs a point`;
  return [
    {
      work: 'The apartment on the CPU: the first build, and a refresh after one body has moved',
      ours: `${first.ms.toFixed(0)} ms and ${refresh.ms.toFixed(1)} ms`,
      result: `the longest task took ${first.longest.toFixed(0)} ms`,
      ...shortTasks(first),
    },
    {
      work: `${POINTS.toLocaleString('en')} signed distances in it`,
      ours: `${each(queries)}, and the longest task took ${queries.longest.toFixed(0)} ms`,
      peer: `three-mesh-bvh (SAH), with no sign, ${each(nearest)}`,
      result: `${(queries.ms / nearest.ms).toFixed(2)} times; outside solids they differ by at most ${worst.toExponential(0)} m`,
      ...shortTasks(queries),
    },
  ];
}
