// The two tracers on the apartment. TRACER_PARTS=race,dense,box chooses what is measured.
import { NO_MODELS } from '../support/models.js';

/** Pairs of frames that are passed over, while shaders compile. */
const WARM_UP = 2;
/** Pairs that are timed. On a busy machine one pair can be out by a fifth, so a tenth takes many to tell. */
const TIMED = { race: 9, dense: 21 };
const MOST_FRAMES = 400;
/** The box stands at the first, and goes to each of the others in one frame: along the floor, up, and to another room. */
const STOPS = [
  [10, 0.25, -6.5],
  [10.1, 0.25, -6.5],
  [10.6, 0.25, -6],
  [11.5, 1.4, -5],
  [9.5, 0.8, -9.3],
];

const sum = (values) => values.reduce((total, value) => total + value, 0);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;
const rateOf = ({ rays, passes }) => rays / (passes.probeRays / 1000);
const rateText = (frames) =>
  `${Math.round(median(frames.map(rateOf).filter(Number.isFinite))).toLocaleString('en')} rays a second`;

/** Returns the frames up to the first with no building left to do. */
async function build(call, name) {
  const frames = [];
  do frames.push(await call('step', { name }));
  while (frames.at(-1).busy && frames.length < MOST_FRAMES);
  if (frames.at(-1).tracer !== 'sdf') throw new Error(`The field was not in use after ${frames.length} frames.`);
  return frames;
}

function buildRow(what, frames) {
  const text = (some) => `${some.length} frames, ${sum(some.map(({ seconds }) => seconds)).toFixed(1)} s`;
  const first = frames.findIndex(({ tracer }) => tracer === 'sdf');
  const passes = new Set(frames.flatMap((frame) => Object.keys(frame.passes)));
  const times = [...passes]
    .filter((pass) => /field|brick|card/i.test(pass))
    .map((pass) => `${pass} ${(sum(frames.map((frame) => frame.passes[pass] ?? 0)) / 1000).toFixed(1)} s`);
  return {
    work: `${what}: until the field takes over from the triangles`,
    ours: text(frames.slice(0, first + 1)),
    result: `all built after ${text(frames)}; GPU time: ${times.join(', ')}`,
  };
}

/** Their frames take turns, so that both see the same machine. `gains` are the second's speed over the first's, in order. */
async function race(call, names, count) {
  const frames = names.map(() => []);
  for (let i = 0; i < WARM_UP + count; i++) {
    for (const turn of i % 2 ? [1, 0] : [0, 1]) {
      const frame = await call('step', { name: names[turn] });
      if (i >= WARM_UP) frames[turn].push(frame);
    }
  }
  const gains = frames[0].map((frame, i) => rateOf(frames[1][i]) / rateOf(frame)).filter(Number.isFinite);
  if (gains.length < count / 2) throw new Error('The rays were not timed: this needs the feature timestamp-query.');
  return [...frames, gains.sort((a, b) => a - b)];
}

const quartiles = (sorted, text) =>
  `quartiles ${text(sorted[sorted.length >> 2])} and ${text(sorted.at(-1 - (sorted.length >> 2)))}`;

async function raceRow(call) {
  await call('mount', { name: 'triangles', tracer: 'triangles' });
  const [triangles, sdf, gains] = await race(call, ['triangles', 'sdf'], TIMED.race);
  const gain = median(gains);
  await call('remove', { name: 'triangles' });
  return {
    work: `Probe rays with their shadow rays, median of ${gains.length} pairs of frames`,
    ours: `sdf ${rateText(sdf)}`,
    peer: `triangles ${rateText(triangles)}`,
    result: `${gain.toFixed(2)} times as many, ${quartiles(gains, (each) => each.toFixed(2))}`,
    target: 'at least twice as many',
    met: gain >= 2,
  };
}

async function denseRows(call) {
  const triangles = await call('mount', { name: 'dense', tracer: 'sdf', dense: true });
  const what = `Subdivided to ${triangles.toLocaleString('en')} triangles`;
  const built = await build(call, 'dense');
  const [dense, plain, ratios] = await race(call, ['dense', 'sdf'], TIMED.dense);
  await call('remove', { name: 'dense' });
  const growth = median(ratios) - 1;
  return [
    buildRow(what, built),
    {
      work: `${what}: time for a ray, median of ${ratios.length} pairs of frames`,
      ours: rateText(dense),
      peer: `as modelled ${rateText(plain)}`,
      result: `grows by ${percent(growth)}, ${quartiles(ratios, (ratio) => percent(ratio - 1))}`,
      target: 'grows by under 10%',
      met: growth < 0.1,
    },
  ];
}

async function boxRow(call) {
  const states = [];
  for (const position of STOPS) {
    await call('placeBox', { name: 'sdf', position });
    states.push((await build(call, 'sdf')).at(-1).bricks);
  }
  const redone = states.slice(1).map(({ filledSoFar }, i) => filledSoFar - states[i].filledSoFar);
  const share = Math.max(...redone) / states[0].bricks;
  return {
    work: `Bricks redone by each of ${redone.length} moves of a 0.5 m box`,
    ours: `${redone.join(', ')} of ${states[0].bricks}`,
    result: `at most ${percent(share)}`,
    target: 'under 5%',
    met: share < 0.05,
  };
}

/** The most is while the triangles are still held. */
function memoryRow(frames) {
  const { bytes, stores } = frames.at(-1);
  const most = Math.max(...frames.map((frame) => frame.bytes));
  const parts = Object.entries(stores).map(([name, size]) => `${name} ${megabytes(size)}`);
  return {
    work: 'GPU memory of the whole scene, at the defaults',
    ours: `${megabytes(bytes)}, at most ${megabytes(most)}`,
    result: parts.join(', '),
    target: 'under 256 MB',
    met: most < 256e6,
  };
}

export default async function ({ browser, origin }) {
  if (!process.env.MEEP_MODELS) return [{ work: 'The tracers on the apartment', skipped: NO_MODELS }];
  const parts = process.env.TRACER_PARTS?.split(',') ?? ['race', 'dense', 'box'];
  const page = await browser.newPage();
  page.on('console', (message) => console.log(`  ${message.text()}`));
  await page.goto(`${origin}/test/support/blank.html`);
  const call = (...args) =>
    page.evaluate(async (name, argument) => (await import('/test/bench/tracers-page.js'))[name](argument), ...args);

  const triangles = await call('mount', { name: 'sdf', tracer: 'sdf' });
  const built = await build(call, 'sdf');
  const rows = [buildRow(`The apartment, ${triangles.toLocaleString('en')} triangles, 64 x 48`, built)];
  if (parts.includes('race')) rows.push(await raceRow(call));
  if (parts.includes('dense')) rows.push(...(await denseRows(call)));
  rows.push(memoryRow([...built, await call('step', { name: 'sdf' })]));
  if (parts.includes('box')) rows.push(await boxRow(call));
  await page.close();
  return rows;
}
