import '../../elements/index.ts';
import { Body, DEFAULT_MATERIAL, openSound, WorldNode } from '../../engine/index.ts';
import { SoundRuntime } from '../../engine/audio/playback/runtime.ts';
import { innerScene } from '../support/inner-scene.js';
import { pause, until } from '../support/live-sound.js';
import { dice } from '../support/random.js';
import { tones, waveUrl } from '../support/sound.js';

/** Emitters to a square metre: 1,000 fill a square 100 m across. */
const DENSITY = 0.1;
/** The listener walks a circle of this radius at 1.4 m/s, turning as it goes. */
const [RADIUS, STRIDE] = [20, 1.4 / 60];
const LAP = Math.round((2 * Math.PI * RADIUS) / STRIDE);
const MOUNTS = 4;
const [FRAMES, BATCHES] = [100, 41];
const TONE = waveUrl(tones([4000], 1, 0.01));

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const heapSize = () => performance.memory.usedJSHeapSize;

async function settledHeapSize() {
  // Given any argument, even `undefined`, `gc` collects only the young heap.
  for (let i = 0; i < 3; i++) await pause(20).then(() => globalThis.gc());
  return heapSize();
}

/** A live field of loops, with a few walls near the walk. `frame` is all that sound does in one. */
async function openField(count) {
  const scene = innerScene();
  scene.setState({ runsOffScreen: true });
  const sound = await openSound(scene);
  await sound.unlock();
  const roll = dice(1);
  for (let i = 0; i < 20; i++) {
    const node = Object.assign(new WorldNode(), { parent: scene.world });
    node.position = [roll.between(-30, 30), 1, roll.between(-30, 30)];
    new Body(node, { geometry: { kind: 'box', size: [4, 2, 0.2] }, materials: [DEFAULT_MATERIAL] });
  }
  const cricket = sound.define({ src: TONE, loop: true });
  await cricket.ready;
  const half = Math.sqrt(count / DENSITY) / 2;
  const before = await settledHeapSize();
  for (let i = 0; i < count; i++)
    cricket.play({ at: [roll.between(-half, half), 0.1, roll.between(-half, half)], volume: roll.between(0.5, 1) });
  await until(() => sound.stats.live === 64);
  const bytes = ((await settledHeapSize()) - before) / count;

  const { live } = SoundRuntime.of(scene);
  const { listener } = sound;
  const [position, rotation] = [Float64Array.of(0, 1.6, 0), Float64Array.of(0, 0, 0, 1)];
  let step = 0;
  const walk = () => {
    const angle = (step++ * STRIDE) / RADIUS;
    position[0] = RADIUS * Math.cos(angle);
    position[2] = RADIUS * Math.sin(angle);
    rotation[1] = Math.sin(-angle / 2);
    rotation[3] = Math.cos(-angle / 2);
    listener.position = position;
    listener.rotation = rotation;
  };
  const update = () => live.update();
  return {
    walk,
    update,
    frame: () => (walk(), update()),
    bytes,
    live,
    close: () => (sound.dispose(), scene.release()),
  };
}

function timeBatch(frame) {
  const start = performance.now();
  for (let i = 0; i < FRAMES; i++) frame();
  return (performance.now() - start) / FRAMES;
}

/** How much the heap grows in the updates of a whole lap. That includes any code that V8 compiles meanwhile. */
async function allocation({ walk, update, live }) {
  const voiced = () => new Set(live.virtualizer.channels.map(({ playback }) => playback));
  const growth = (work) => {
    const before = heapSize();
    work();
    return heapSize() - before;
  };
  const overhead = median(Array.from({ length: 99 }, () => growth(() => {})));
  const frames = [];
  for (let i = 0; i < LAP; i++) {
    // With the young heap emptied this often, a collection seldom falls inside an update and hides what it allocated.
    if (i % 20 === 0) await pause(0).then(() => globalThis.gc({ type: 'minor' }));
    const before = voiced();
    walk();
    frames.push({ bytes: growth(update) - overhead, wakes: !voiced().isSubsetOf(before) });
  }
  const mean = (some) => some.reduce((sum, { bytes }) => sum + Math.max(bytes, 0), 0) / some.length;
  const waking = frames.filter(({ wakes }) => wakes);
  return {
    all: mean(frames),
    waking: mean(waking),
    wakes: waking.length,
    clean: frames.filter(({ bytes }) => bytes === 0).length,
  };
}

async function mountTags(count) {
  const holder = document.body.appendChild(document.createElement('div'));
  const roll = dice(2);
  const half = Math.sqrt(count / DENSITY) / 2;
  const place = () => `${roll.between(-half, half)} 0 ${roll.between(-half, half)}`;
  const tags = Array.from(
    { length: count },
    () => `<audio-emitter src="${TONE}" position="${place()}" loop autoplay></audio-emitter>`,
  );
  // The garbage of the last run is no part of this one.
  await settledHeapSize();
  const start = performance.now();
  holder.innerHTML = `<meep-scene offscreen="play" loading="eager" style="display: none">
    <audio-listener></audio-listener>${tags.join('')}</meep-scene>`;
  const scene = holder.firstElementChild;
  await scene.ready;
  await until(() => scene.stats.voices.live === 64 && scene.stats.voices.dormant === count - 64);
  const mount = performance.now() - start;
  const { live } = SoundRuntime.of(scene.engine);
  const { node } = scene.querySelector('audio-listener');
  let step = 0;
  const frames = [];
  for (let batch = 0; batch < 15; batch++, await pause(20))
    frames.push(timeBatch(() => ((node.position = [step++ * STRIDE - 15, 1.6, 0]), live.update())));
  holder.remove();
  await pause(400);
  return { mount, frame: median(frames) };
}

export default async function run() {
  const small = await openField(1000);
  const large = await openField(100_000);
  const times = [[], []];
  // In turns, so that the machine's moods fall on both alike.
  for (let batch = 0; batch < BATCHES; batch++) {
    for (const [i, { frame }] of [small, large].entries()) {
      times[i].push(timeBatch(frame));
      await pause(20);
    }
  }
  const [few, many] = times.map(median);
  const allocated = await allocation(large);
  small.close();
  large.close();
  await mountTags(1000);
  const mounts = [[], []];
  for (let i = 0; i < MOUNTS; i++) {
    mounts[0].push(await mountTags(2500));
    mounts[1].push(await mountTags(10_000));
  }
  // Noise only ever adds time.
  const [fewTags, manyTags] = mounts.map((runs) => ({
    mount: Math.min(...runs.map(({ mount }) => mount)),
    frame: median(runs.map(({ frame }) => frame)),
  }));
  const growth = manyTags.mount / fewTags.mount;

  return [
    {
      work: "A frame's audio update, with 64 voices, 20 walls and a walking listener",
      ours: `${many.toFixed(3)} ms with 100,000 looping emitters`,
      peer: `${few.toFixed(3)} ms with 1,000`,
      result: `${(many / few).toFixed(2)} times`,
      target: 'at most 2 times',
      met: many <= 2 * few,
    },
    {
      work: `What that update allocates, over a lap of ${LAP} frames (the aim is nothing)`,
      ours: `${allocated.all.toFixed(2)} bytes a frame on average, and none in ${allocated.clean} frames`,
      result: `${allocated.waking.toFixed(2)} bytes on average in the ${allocated.wakes} frames that wake a loop`,
    },
    {
      work: 'Memory for each dormant emitter',
      ours: `${large.bytes.toFixed(0)} bytes`,
      target: 'at most 300',
      met: large.bytes <= 300,
    },
    {
      work: `Mounting <audio-emitter> tags until they play, best of ${MOUNTS}`,
      ours: `${manyTags.mount.toFixed(0)} ms for 10,000`,
      peer: `${fewTags.mount.toFixed(0)} ms for 2,500`,
      result: `${growth.toFixed(1)} times`,
      target: 'linear: under 6 times for 4 times as many',
      met: growth < 6,
    },
    {
      work: "A frame's audio update among those tags",
      ours: `${manyTags.frame.toFixed(3)} ms with 10,000`,
      peer: `${fewTags.frame.toFixed(3)} ms with 2,500`,
      target: 'at most 2 times',
      met: manyTags.frame <= 2 * fewTags.frame,
    },
  ];
}
