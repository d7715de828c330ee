import { Scene, SceneProxy } from '../../engine/index.ts';
import { apartmentWorld } from '../engine/rays/apartment.js';
import { openProxy, pointsIn, toShape, toTriangles, worstError } from '../support/distances.js';
import { hasModels, NO_MODELS } from '../support/models.js';
import { dice } from '../support/random.js';

const BOX = { kind: 'box', size: [1, 1, 1] };
const SHAPES = [
  BOX,
  { kind: 'sphere', radius: 0.7 },
  { kind: 'cylinder', radius: 0.5, height: 1.2 },
  { kind: 'capsule', radius: 0.4, height: 1.6 },
];
const RUNS = 9;
const FRAMES = 200_000;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function buildRow(name, proxy, exact, count, read) {
  const times = [];
  for (let run = 0; run < 4; run++) times.push((await proxy.build(), proxy.trackingStats.buildMs));
  const error = await worstError(proxy, exact, pointsIn(proxy.gridParams, count), read);
  const size = proxy.gridParams.dimensions.join(' x ');
  proxy.destroy();
  return {
    work: `${name}, in ${size} voxels: a build, and the worst error of ${count.toLocaleString('en')} points`,
    ours: `${median(times.slice(1)).toFixed(0)} ms (the first, ${times[0].toFixed(0)} ms)`,
    result: `${error.toFixed(2)} voxels`,
    target: 'within 1 voxel',
    met: error <= 1,
  };
}

function shapesRow() {
  const { proxy, add } = openProxy();
  const { rotation } = dice(1);
  const bodies = SHAPES.map((shape, i) => add(shape, { position: [i & 2, 1, 2 * (i & 1)], rotation: rotation() }));
  bodies.push(add({ kind: 'plane', size: [5, 5] }, { position: [1, 0, 1] }));
  return buildRow('The five shapes', proxy, (point) => Math.min(...bodies.map((body) => toShape(body, point))), 20_000);
}

async function apartmentRow() {
  if (!hasModels) return { work: 'The apartment', skipped: NO_MODELS };
  const world = await apartmentWorld();
  const exact = toTriangles(world);
  const scene = new Scene(document.createElement('canvas'));
  for (const node of [...world.children]) node.parent = scene.world;
  return buildRow('The apartment', new SceneProxy(scene), exact, 5000, Math.abs);
}

/** A built field of `count` boxes, and a function that times frames of `maintain` on it. */
async function crowd(count) {
  const { proxy, add } = openProxy({ resolution: 8 });
  const { vector } = dice(count);
  const nodes = Array.from({ length: count }, () => add(BOX, { position: vector(-100, 100) }).node);
  await proxy.build();
  let time = 0;
  const frames = (length) => {
    const start = performance.now();
    for (let i = 0; i < length; i++) proxy.maintain((time += 1 / 60));
    return (performance.now() - start) / length;
  };
  return { proxy, nodes, frames };
}

async function maintainRows() {
  const crowds = [await crowd(1000), await crowd(100_000)];
  const runs = Array.from({ length: RUNS }, () => crowds.map(({ frames }) => frames(FRAMES) * 1e6));
  const [few, many] = [0, 1].map((i) => median(runs.map((run) => run[i])));

  // Too little to call for a refresh, so that all of them are looked at.
  const { proxy, nodes, frames } = crowds[1];
  for (const node of nodes) node.position = node.position.map((x) => x + 0.01);
  const { checks } = proxy.trackingStats;
  const slices = [];
  while (proxy.trackingStats.checks === checks) slices.push(frames(1));
  const slice = median(slices.filter((time) => time > 0.2));
  for (const own of crowds) own.proxy.destroy();
  return [
    {
      work: 'A frame of maintain with 100,000 still nodes, and with 1,000',
      ours: `${many.toFixed(0)} ns and ${few.toFixed(0)} ns`,
      result: `${(many / few).toFixed(2)} times`,
      target: 'at most 2 times',
      met: many <= 2 * few,
    },
    {
      work: 'A frame of maintain while it checks 100,000 nodes that have all moved',
      ours: `${slice.toFixed(1)} ms, over ${slices.length} frames`,
      target: 'at most 2 ms',
      met: slice <= 2,
    },
  ];
}

export default async () => [await shapesRow(), await apartmentRow(), ...(await maintainRows())];
