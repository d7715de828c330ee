import { openSound } from '../../engine/index.ts';
import { innerScene } from './inner-scene.js';
import { Soundscape } from '../../engine/audio/playback/soundscape.ts';
import { cues } from './sound-scene.js';
import { RATE, signal, waveUrl } from './sound.js';

const opened = [];
afterEach(() => opened.splice(0).forEach((close) => close()));

/** The sound of a scene that is never drawn or played live, with still air. It is closed after the test. */
export async function quietSound() {
  const scene = innerScene();
  const problems = [];
  const sound = await openSound(scene, {
    onError: ({ message }) => problems.push(message),
    onWarning: (message) => problems.push(message),
  });
  Soundscape.of(scene).environment.air = null;
  sound.listener.position = [0, 0, 0];
  opened.push(() => (sound.dispose(), scene.release(), Soundscape.parameters.clear()));
  return { sound, scene, problems };
}

/** A clip that holds one value, so that the output shows which is playing. */
export const steady = (value, frames, fields = {}) => ({
  type: 'clip',
  src: waveUrl(signal(frames / RATE, () => value)),
  ...fields,
});

/** The left channel of a rendering, with actions at their times. */
export const leftOf = async (sound, duration, actions) =>
  (await sound.render({ duration, onStep: cues(actions) })).getChannelData(0);

export const at = (samples, ...times) => times.map((time) => samples[Math.round(time * RATE)]);

/** Stretches of one value, as `[value, frames]`. */
export function runsOf(samples) {
  const runs = [];
  for (const sample of samples) {
    const value = Number(sample.toFixed(4)) + 0;
    if (runs.at(-1)?.[0] === value) runs.at(-1)[1]++;
    else runs.push([value, 1]);
  }
  return runs;
}
