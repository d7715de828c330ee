import { audio } from '../../elements/index.ts';
import { SceneRooms } from '../../engine/acoustics/openings/scene-rooms.ts';
import { SoundRuntime } from '../../engine/audio/playback/runtime.ts';
import { liveScene, mount, pause, toneUrl } from '../support/live-sound.js';

const COLUMNS = 25;
const RUNS = 7;
const SOUNDS = 16;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const placeOf = (index) => [6 * (index % COLUMNS), 1.5, 6 * Math.floor(index / COLUMNS)];

/** A grid of rooms, each overlapping all its neighbours, with a door to the next. */
function markupOf(count) {
  return Array.from({ length: count }, (_, index) => {
    const [x, y, z] = placeOf(index);
    const door = index % COLUMNS ? `<acoustic-door position="${x - 3} 0 ${z}"></acoustic-door>` : '';
    return `<acoustic-room position="${x} ${y} ${z}" size="6.4 3 6.4"></acoustic-room>${door}`;
  }).join('');
}

/** From markup to the first answer across the whole plan. */
async function setUp(count) {
  const markup = liveScene(markupOf(count));
  const start = performance.now();
  const scene = mount(markup);
  await scene.hear(placeOf(count - 1), placeOf(0));
  return { scene, time: performance.now() - start, portals: scene.engine.system(SceneRooms).graph.portals.length };
}

async function timeSetUps() {
  const times = { 100: [], 1000: [] };
  for (let run = 0; run < RUNS; run++) {
    for (const count of [100, 1000]) {
      const { scene, time } = await setUp(count);
      times[count].push(time);
      await scene.ready;
      scene.remove();
      await pause(50);
    }
  }
  return [times[100], times[1000]].map(median);
}

async function timeFrames() {
  const { scene, portals } = await setUp(1000);
  const src = toneUrl(1000);
  for (let i = 1; i <= SOUNDS; i++) {
    const position = placeOf(i * 13).join(' ');
    scene.insertAdjacentHTML(
      'beforeend',
      `<audio-emitter src="${src}" position="${position}" rolloff="none" loop autoplay>`,
    );
  }
  await audio.unlock();
  await scene.ready;
  await pause(1000);
  const { engine } = scene;
  const before = engine.time;
  await pause(1000);
  const stillFrames = Math.round((engine.time - before) * 60);

  const { live } = SoundRuntime.of(engine);
  const { node } = scene.querySelector('audio-listener');
  const walking = Array.from({ length: 200 }, (_, step) => {
    node.position = [step / 40, 1.5, 0];
    const start = performance.now();
    live.flush();
    return performance.now() - start;
  });
  const { voices } = scene.stats;
  scene.remove();
  return { portals, stillFrames, walking: median(walking), voices: voices.live };
}

export default async function () {
  const [few, many] = await timeSetUps();
  const { portals, stillFrames, walking, voices } = await timeFrames();
  return [
    {
      work: 'Setting up 1,000 rooms with their doors, and 100',
      ours: `${many.toFixed(0)} ms and ${few.toFixed(0)} ms`,
      result: `${(many / few).toFixed(1)} times`,
      target: 'at most 15 times',
      met: many <= 15 * few,
    },
    {
      work: `Frames run in a second while nothing moves, with 1,000 rooms, ${portals} portals and ${voices} sounds`,
      ours: stillFrames,
      target: 'none',
      met: stillFrames === 0 && voices === SOUNDS,
    },
    { work: "A frame's routes while the listener walks there", ours: `${walking.toFixed(1)} ms` },
  ];
}
