// Bounced light without WebGPU. GI_SCENES=cornell,panel chooses the scenes.
import { LIGHT_SCENES } from '../support/light-error.js';
import { chosen, inNewPage, MOST_FRAMES, percent, restsAfter } from './gi-steps.mjs';

const SCENES = [...LIGHT_SCENES, 'study'];
/** The most light error at rest, of any scene and of their mean. */
const [MOST_ERROR, MOST_MEAN] = [0.12, 0.07];
/** `cornell` is to be within this error after at most this many times the time of three.js's bake. */
const [GOAL, MOST_TIME] = [0.1, 3];

/** Steps a scene to rest. The clock starts as its markup enters the page, and stops while a picture is scored. */
async function follow(call, name) {
  let seconds = await call('mount', { name, renderer: 'webgl2' });
  let reached = null;
  for (let frames = 1; frames <= MOST_FRAMES; frames++) {
    const frame = await call('step', { scored: !reached });
    seconds += frame.seconds;
    if (!reached && frame.error <= GOAL) reached = { seconds, frames };
    if (frame.converged) return { reached, seconds, frames, error: await call('error') };
  }
  return { reached, seconds, frames: 0, error: await call('error') };
}

async function raceRow(session, reached) {
  const grid = await inNewPage(session, (call) => call('bakeGrid', 'cornell'));
  const ratio = (reached?.seconds ?? Infinity) / grid.seconds;
  return {
    work: `cornell in WebGL2: time to a light error of ${percent(GOAL)}, 256 x 192`,
    ours: reached ? `${reached.seconds.toFixed(1)} s, ${reached.frames} frames` : 'not reached',
    peer: `three.js bakes to ${percent(grid.error)} in ${grid.seconds.toFixed(1)} s`,
    result: `${ratio.toFixed(2)} of its time`,
    target: `at most ${MOST_TIME} times`,
    met: ratio <= MOST_TIME,
  };
}

export default async function (session) {
  const [rows, errors] = [[], []];
  for (const name of chosen('GI_SCENES', SCENES)) {
    const { reached, seconds, frames, error } = await inNewPage(session, (call) => follow(call, name));
    if (name === 'cornell') rows.push(await raceRow(session, reached));
    errors.push(error);
    rows.push({
      work: `${name} in WebGL2: light error at rest`,
      ours: percent(error),
      result: `${restsAfter(frames)}, in ${seconds.toFixed(1)} s`,
      target: `at most ${percent(MOST_ERROR)}`,
      met: frames > 0 && error <= MOST_ERROR,
    });
  }
  const mean = errors.reduce((sum, error) => sum + error) / errors.length;
  const work = `Mean light error in WebGL2 over ${errors.length} of ${SCENES.length} scenes`;
  return [...rows, { work, ours: percent(mean), target: `at most ${percent(MOST_MEAN)}`, met: mean <= MOST_MEAN }];
}
