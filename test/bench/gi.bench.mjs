// GI_SCENES=cornell,panel chooses the scenes. GI_PARTS=grid,effects,race,rest,order,sdf chooses what is measured on
// them, and the part `apartment` is a scene of its own.
import { FINE_SCENES, LIGHT_SCENES } from '../support/light-error.js';
import { apartmentRows, FIELD_ALLOWANCE } from './gi-apartment.mjs';
import { advance, chosen, inNewPage, MOST_FRAMES, percent, restsAfter } from './gi-steps.mjs';

/** The most light error at rest: of each fine scene, of any other, and of the mean of those others. */
const MOST_ERROR = { study: 0.03, mirrors: 0.1, other: 0.04, mean: 0.02 };
const EFFECTS = { screenSpace: 'SSGI, SSR and TRAA', voxelCones: 'VXGI' };
/** The error to reach where the grid's is smaller. */
const LEAST_GOAL = 0.06;
/** The least errors that the grid has been seen to reach. They depend on how its shadows and cells are set up. */
const GRID_BEST = { cornell: 0.05, window: 0.121, doorway: 0.175, panel: 0.287, courtyard: 0.081 };
/** Frames that are passed over, while shaders compile, and then timed. */
const [WARM_UP, TIMED] = [4, 40];
/** The frames before rest that must each be under half the budget. A small scene rests after only some twenty. */
const LAST_FRAMES = 3;

const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const gpuTime = ({ passes }) => sum(Object.values(passes));

/** Steps a scene until its error reaches `goal`, and with `toRest` on to rest, where it is scored. */
async function follow(call, name, goal, toRest) {
  let seconds = await call('mount', { name });
  let reached = null;
  const frames = [];
  const isDone = () => frames.at(-1)?.converged || (!toRest && reached);
  while (!isDone() && frames.length < MOST_FRAMES) {
    const frame = await call('step', { scored: !reached });
    frames.push(frame);
    seconds += frame.seconds;
    if (!reached && frame.error <= goal) reached = { seconds, frames: frames.length };
  }
  return { reached, frames, error: toRest ? await call('error') : NaN };
}

function passRow(name, frames) {
  const timed = frames.filter(({ rays }) => rays).slice(WARM_UP, WARM_UP + TIMED);
  const passes = [...new Set(timed.flatMap((frame) => Object.keys(frame.passes)))];
  const work = `${name}: GPU time by pass, over ${timed.length} early frames`;
  if (!passes.length) return { work, skipped: 'no frame was timed' };
  const times = passes.map((pass) => `${pass} ${mean(timed.map((frame) => frame.passes[pass] ?? 0)).toFixed(1)}`);
  return { work, ours: `${mean(timed.map(gpuTime)).toFixed(1)} ms`, result: times.join(', ') };
}

function restRows(name, frames, error, grid) {
  const [{ rayBudget }] = frames;
  const limit = MOST_ERROR[name] ?? MOST_ERROR.other;
  const restsAt = frames.findIndex(({ converged }) => converged) + 1;
  const last = frames.filter(({ rays }) => rays).slice(-LAST_FRAMES);
  const rays = Math.max(...last.map((frame) => frame.rays));
  return [
    {
      work: `${name}: light error at rest`,
      ours: percent(error),
      peer: grid && `three.js ${percent(grid.error)}`,
      target: `at most ${percent(limit)}`,
      met: error <= limit,
    },
    {
      work: `${name}: the most rays in any of the last ${LAST_FRAMES} frames before rest`,
      ours: `${rays} of ${rayBudget}`,
      result: restsAfter(restsAt),
      target: 'under half the budget',
      met: restsAt > 0 && rays < rayBudget / 2,
    },
  ];
}

/** Frames take turns, so that both see the same probes and the same machine. */
async function orderRow(call, name) {
  await call('mount', { name });
  const frames = [];
  for (let i = 0; i < WARM_UP + TIMED; i++) frames.push(await call('step', { ordered: i % 2 === 0 }));
  const [on, off] = [0, 1].map((turn) => mean(frames.filter((_, i) => i >= WARM_UP && i % 2 === turn).map(gpuTime)));
  return {
    work: `${name}: GPU time of a frame with its probes in order`,
    ours: `${on.toFixed(1)} ms`,
    peer: `unordered ${off.toFixed(1)} ms`,
    result: `${(on / off).toFixed(3)} of its time`,
  };
}

/** `exact` is the error of triangles, if that was measured. */
async function fieldRow(call, name, exact) {
  await call('mount', { name, tracer: 'sdf' });
  const restsAt = await advance(call);
  const error = await call('error');
  const limit = (MOST_ERROR[name] ?? MOST_ERROR.mean) + FIELD_ALLOWANCE;
  return {
    work: `${name}: light error at rest with tracer="sdf"`,
    ours: percent(error),
    ...(exact && { peer: `triangles ${percent(exact)}` }),
    result: restsAfter(restsAt),
    target: `at most ${percent(limit)}`,
    met: restsAt > 0 && error <= limit,
  };
}

async function effectRows(session, name, ours) {
  const rows = [];
  for (const [effect, label] of Object.entries(EFFECTS)) {
    const error = await inNewPage(session, (call) => call('effectError', { name, effect }));
    rows.push({
      work: `${name}: light error beside three.js's ${label}`,
      ours: ours ? percent(ours) : 'not run',
      peer: `three.js ${percent(error)}`,
    });
  }
  return rows;
}

function totalRows(results) {
  const over = `over ${results.length} of ${LIGHT_SCENES.length} scenes`;
  const rows = [];
  if (results.every(({ grid, frames }) => grid && frames)) {
    const ours = sum(results.map(({ reached }) => reached?.seconds ?? Infinity));
    const peer = sum(results.map(({ grid }) => grid.seconds));
    rows.push({
      work: `Time to the grid's error, summed ${over}`,
      ours: `${ours.toFixed(1)} s`,
      peer: `three.js bakes in ${peer.toFixed(1)} s`,
      result: `${(ours / peer).toFixed(2)} of its time`,
      target: 'no slower',
      met: ours <= peer,
    });
  }
  const error = mean(results.map(({ error }) => error ?? NaN));
  if (Number.isNaN(error)) return rows;
  return [
    ...rows,
    {
      work: `Mean light error ${over}`,
      ours: percent(error),
      target: `at most ${percent(MOST_ERROR.mean)}`,
      met: error <= MOST_ERROR.mean,
    },
  ];
}

async function sceneRows(session, parts) {
  const rows = [];
  const results = [];
  for (const name of chosen('GI_SCENES', [...LIGHT_SCENES, ...FINE_SCENES])) {
    const isRaced = name in GRID_BEST;
    const grid = isRaced && parts.includes('grid') ? await inNewPage(session, (call) => call('bakeGrid', name)) : null;
    const goal = Math.max(Math.min(grid?.error ?? 1, GRID_BEST[name] ?? MOST_ERROR[name]), LEAST_GOAL);
    const toRest = parts.includes('rest');
    const steps = toRest || parts.includes('race');
    const { reached, frames, error } = steps
      ? await inNewPage(session, (call) => follow(call, name, goal, toRest))
      : {};
    if (isRaced) results.push({ grid, reached, frames, error });
    rows.push({
      work: `${name}: time to a light error of ${percent(goal)}, 256 x 192`,
      ours: reached ? `${reached.seconds.toFixed(1)} s, ${reached.frames} frames` : steps ? 'not reached' : 'not run',
      peer: grid && `three.js bakes to ${percent(grid.error)} in ${grid.seconds.toFixed(1)} s`,
    });
    if (frames) rows.push(passRow(name, frames));
    if (toRest) rows.push(...restRows(name, frames, error, grid));
    if (parts.includes('effects')) rows.push(...(await effectRows(session, name, error)));
    if (parts.includes('order')) rows.push(await inNewPage(session, (call) => orderRow(call, name)));
    if (parts.includes('sdf')) rows.push(await inNewPage(session, (call) => fieldRow(call, name, error)));
  }
  return [...rows, ...(results.length ? totalRows(results) : [])];
}

export default async function (session) {
  const parts = chosen('GI_PARTS', ['grid', 'effects', 'race', 'rest', 'order', 'sdf', 'apartment']);
  const tracers = chosen('GI_TRACERS', ['triangles', 'sdf']);
  const rows = parts.some((part) => part !== 'apartment') ? await sceneRows(session, parts) : [];
  if (parts.includes('apartment')) rows.push(...(await apartmentRows(tracers, (work) => inNewPage(session, work))));
  return rows;
}
