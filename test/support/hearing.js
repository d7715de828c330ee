// For tests of what a scene's acoustics sound like.
import { amplitudeAt, decibels, part, signal, waveUrl } from './sound.js';
import { SINE, TONE } from './sound-scene.js';

/** One sample, quiet enough to pass the limiter untouched. */
export const CLICK = waveUrl(signal(0.02, (time) => (Math.round(time * 48000) === 48 ? 0.5 : 0)));

export const earAt = (point) => `<audio-listener position="${point.join(' ')}"></audio-listener>`;

/** Attributes that are given win, since HTML keeps the first of two. */
export const clickAt = (point, attributes = '') =>
  `<audio-emitter ${attributes} src="${CLICK}" position="${point.join(' ')}" autoplay panning="none"></audio-emitter>`;

export const toneAt = (point, attributes = '') => clickAt(point, `${attributes} src="${SINE}" loop`);

/** The level of that tone in each 20 ms, every 5 ms, in decibels from the file's. */
export function toneLevels(buffer, channel = 0) {
  const count = Math.floor((buffer.duration - 0.02) / 0.005);
  const levelAt = (time) => decibels(amplitudeAt(part(buffer, channel, time, time + 0.02), 1000) / TONE);
  return Array.from({ length: count }, (_, i) => levelAt(i * 0.005));
}

/** The most that the tone changes in 20 ms, once it has begun, and when. */
export function largestLevelStep(buffer, channel = 0) {
  const levels = toneLevels(buffer, channel);
  const steps = levels.slice(10).map((level, i) => Math.abs(level - levels[i + 6]));
  const step = Math.max(...steps);
  return { step, time: (steps.indexOf(step) + 10) * 0.005 };
}

/** An `onStep` that walks a tag along a line of points, and the seconds that this takes. */
export function walk(element, points, speed = 1.4) {
  const lengths = points.slice(1).map((point, i) => Math.hypot(...point.map((value, axis) => value - points[i][axis])));
  const onStep = (time) => {
    let [leg, left] = [0, time * speed];
    while (leg < lengths.length - 1 && left > lengths[leg]) left -= lengths[leg++];
    const fraction = Math.min(left / lengths[leg], 1);
    element.position = points[leg].map((value, axis) => value + (points[leg + 1][axis] - value) * fraction);
  };
  onStep(0);
  return { onStep, seconds: lengths.reduce((sum, length) => sum + length) / speed };
}

/** In degrees, between a unit vector and the line from one point to another. */
export function angleTo(direction, from, to) {
  const line = to.map((value, axis) => value - from[axis]);
  const cosine = line.reduce((sum, value, axis) => sum + value * direction[axis], 0) / Math.hypot(...line);
  return (Math.acos(Math.min(cosine, 1)) * 180) / Math.PI;
}
