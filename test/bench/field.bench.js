import '../../elements/index.ts';
import { blobUrl } from '../support/gltf.js';
import { levelMarkup, moved, room, roomGrid } from '../support/levels.js';
import { hasModels, modelUrl, NO_MODELS } from '../support/models.js';
import { dice } from '../support/random.js';
import rayBenchmark from './rays.bench.js';

const APARTMENT = `<meep-model src="${modelUrl('dream-apartment/dream-apartment.glb')}"></meep-model>`;

const seconds = (milliseconds) => `${(milliseconds / 1000).toFixed(2)} s`;
const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Of the time for ten times the area. Besides noise, a larger grid has more doorways to a room, and each has probes. */
const LINEAR_TOLERANCE = 0.2;

/** Runs `work` on a scene that is ready, is never drawn, and has no field yet. */
async function inScene(markup, work) {
  const holder = document.body.appendChild(document.createElement('div'));
  holder.innerHTML = `<meep-scene paused style="display: none">${markup}</meep-scene>`;
  await holder.firstElementChild.ready;
  return work(holder.firstElementChild).finally(() => holder.remove());
}

/** Adds a field, in place of any other, and times it until the scene is ready. */
async function bake(scene, properties = {}) {
  scene.querySelector('acoustic-field')?.remove();
  await nextTask();
  let tracingFrom;
  const onProgress = ({ phase }) => phase === 'acoustics' && (tracingFrom ??= performance.now());
  scene.addEventListener('meep-progress', onProgress);
  const start = performance.now();
  const field = scene.appendChild(Object.assign(document.createElement('acoustic-field'), properties));
  await scene.ready;
  const end = performance.now();
  scene.removeEventListener('meep-progress', onProgress);
  const { stats, workerCount } = field.link.field.baker;
  return { field, ...field.stats, rays: stats.rays, workerCount, time: end - start, tracing: end - tracingFrom };
}

/** The longest wait of a timer that is due all the time, in milliseconds. No task meanwhile was longer. */
async function longestTask(work) {
  await nextTask();
  let [last, longest] = [performance.now(), 0];
  const timer = setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  });
  await work();
  await nextTask();
  clearInterval(timer);
  return longest;
}

async function loadingRow(name, scene, baked) {
  const src = blobUrl(await baked.field.export());
  const { time, probesBaked } = await bake(scene, { src });
  const { size } = await (await fetch(src)).blob();
  return {
    work: `Loading the saved bake of ${name}: ${baked.probes} probes, ${(size / 1000).toFixed(0)} kB`,
    ours: `${time.toFixed(0)} ms`,
    peer: `baking ${seconds(baked.time)}`,
    result: `${(baked.time / time).toFixed(0)} times its speed`,
    target: '20 times, with no probe traced',
    met: baked.time / time >= 20 && !probesBaked,
  };
}

/** The same scene as the ray benchmark's: the apartment closed by a box. */
async function apartmentRows() {
  const [{ ours: rayRate }] = await rayBenchmark();
  return inScene(APARTMENT, async (scene) => {
    const { bounds } = scene.firstElementChild;
    const size = [0, 1, 2].map((axis) => bounds[axis + 3] - bounds[axis] + 0.02);
    const corner = bounds.slice(0, 3).map((low) => low - 0.01);
    scene.insertAdjacentHTML('beforeend', `<meep-group position="${corner}">${levelMarkup(room(size))}</meep-group>`);
    const baked = await bake(scene);
    const rate = baked.rays / baked.tracing / baked.workerCount / 1000;
    const share = rate / parseFloat(rayRate);
    return [
      {
        work: `Baking the apartment closed by a box, in each of ${baked.workerCount} workers, returns counted`,
        ours: `${rate.toFixed(2)} million rays/s`,
        peer: `the ray benchmark ${rayRate}`,
        result: `${(100 * share).toFixed(0)}%`,
        target: '70% of its rate, by the clock on the wall',
        met: share >= 0.7,
      },
      await loadingRow('the apartment', scene, baked),
    ];
  });
}

const growthRow = (name, large, small) => ({
  work: `Baking ${name}`,
  ours: `${seconds(large.time)} for ${large.probes} probes, and ${seconds(small.time)} for ${small.probes}`,
  result: `${(large.time / small.time).toFixed(1)} times the time, ${(large.rays / small.rays).toFixed(1)} times the rays`,
  target: `linear in floor area: 10 times, with a tolerance of ${100 * LINEAR_TOLERANCE}%`,
  met: large.time / small.time <= 10 * (1 + LINEAR_TOLERANCE),
});

async function tenRoomRows(scene) {
  const small = await bake(scene);
  const loading = await loadingRow('ten rooms', scene, small);
  const buildings = Array.from({ length: 10 }, (_, i) => moved(roomGrid(5, 2).boxes, [0, 0, 40 * i]));
  const tenfold = await inScene(levelMarkup(buildings.flat()), bake);
  const large = await inScene(levelMarkup(roomGrid(10, 10).boxes), bake);
  const { field, probes } = await bake(scene);
  // The wall between the second and third room of a row, in all its pieces.
  for (const box of scene.querySelectorAll('meep-box')) {
    const [x, y, z] = box.position;
    if (Math.abs(x - 12) < 0.01 && z < 6) box.position = [x + 1, y, z];
  }
  await scene.ready;
  const again = field.stats.probesBaked - probes;
  return [
    growthRow('ten buildings of ten rooms, and one', tenfold, small),
    growthRow('100 rooms with 180 doorways, and 10 with 13', large, small),
    {
      work: 'Moving an inner wall of ten rooms by 1 m',
      ours: `${again} of ${probes} probes traced again`,
      result: `${((100 * again) / probes).toFixed(0)}%`,
      target: 'under a third',
      met: again > 0 && again < probes / 3,
    },
    loading,
  ];
}

const responsivenessRow = (name, markup) =>
  inScene(markup, async (scene) => {
    // Few rays make for a short run, and for more messages a second, which is harder on this thread.
    const rays = 32;
    let field, src;
    const stages = {
      bake: async () => ({ field } = await bake(scene, { rays })),
      query: () => field.reverbAt([10, 1.6, -6.5]),
      export: async () => (src = blobUrl(await field.export())),
      load: () => bake(scene, { src, rays }),
      edit() {
        scene.insertAdjacentHTML('afterbegin', '<meep-box position="10 1 -5"></meep-box>');
        return scene.ready;
      },
    };
    const times = {};
    for (const [stage, work] of Object.entries(stages)) times[stage] = await longestTask(work);
    const longest = Math.max(...Object.values(times));
    return {
      work: `The longest main-thread task with ${name}`,
      ours: `${longest.toFixed(0)} ms`,
      result: Object.entries(times)
        .map(([stage, time]) => `${stage} ${time.toFixed(0)}`)
        .join(', '),
      target: '50 ms',
      met: longest <= 50,
    };
  });

export default async function () {
  const roll = dice(1);
  const clutter = Array.from({ length: 10_000 }, () => ({
    position: [roll.between(-30, 30), roll.between(0.2, 1), roll.between(-30, 30)],
    size: roll.vector(0.1, 0.4),
  }));
  // The first fetches the field's code, which is no part of any figure.
  await inScene(levelMarkup(room([3, 3, 3])), async (scene) => (await bake(scene)).field.export());
  return [
    ...(await inScene(levelMarkup(roomGrid(5, 2).boxes), tenRoomRows)),
    await responsivenessRow('10,000 shapes', `<meep-plane size="60 60"></meep-plane>${levelMarkup(clutter)}`),
    ...(hasModels
      ? [await responsivenessRow('the apartment', APARTMENT), ...(await apartmentRows())]
      : [{ work: 'Baking the apartment', skipped: NO_MODELS }]),
  ];
}
