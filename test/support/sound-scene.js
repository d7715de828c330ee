import { fixtureSync } from '@open-wc/testing';
import '../../elements/index.ts';
import { amplitudeAt, decibels, part, tones, waveUrl } from './sound.js';

/** A tone in the middle of each band, each of amplitude `TONE`. */
const BAND_TONES = [125, 1000, 8000];
export const TONE = 0.25;
const CHORD = waveUrl(tones(BAND_TONES, 1, TONE));
export const SINE = waveUrl(tones([1000], 1, TONE));

/** A scene that is never drawn or played live, with still air, heard from the origin unless told otherwise. */
export const soundScene = (content, attributes = 'air="off"', ear = '<audio-listener></audio-listener>') =>
  fixtureSync(`<meep-scene paused style="display: none" ${attributes}>${ear}${content}</meep-scene>`);

/** An unpanned loop of all three tones. Attributes that are given win, since HTML keeps the first of two. */
export const chordAt = (position, attributes = '') =>
  `<audio-emitter ${attributes} src="${CHORD}" position="${position}" loop autoplay panning="none"></audio-emitter>`;

/** Across the -Z axis. */
export const wallAt = (z, attributes, content = '') =>
  `<meep-box position="0 0 ${z}" size="20 20 0.2" ${attributes}>${content}</meep-box>`;

/** The level of each of the chord's tones, in decibels from that of the file. */
export const bandLevels = (buffer, from = 0.1, to = buffer.duration, channel = 0) =>
  BAND_TONES.map((hertz) => decibels(amplitudeAt(part(buffer, channel, from, to), hertz, buffer.sampleRate) / TONE));

export const levelsOf = async (scene) => bandLevels(await scene.renderAudio({ duration: 0.3 }));

/** An `onStep` that runs each action once, at its time. */
export function cues(actions) {
  const due = new Map(Object.entries(actions).map(([time, action]) => [Math.round(time * 60), action]));
  return (time) => due.get(Math.round(time * 60))?.();
}
