import { mountScene } from './scene.js';

/** A paused scene in the reference view. */
export const referenceScene = (content, attributes = 'sky="black"', size = [16, 16]) =>
  mountScene(content, `view="reference" ${attributes}`, size);

/** The mean colour of a capture. */
export function meanOf({ data }) {
  const sums = [0, 0, 0, 0];
  data.forEach((value, i) => (sums[i % 4] += value));
  return sums.slice(0, 3).map((sum) => (4 * sum) / data.length);
}

export async function meanAfter(scene, steps = 2) {
  await scene.step(steps);
  return meanOf(await scene.capture());
}

export const grey = (value) => [value, value, value];

/** Sees a few centimetres of the floor around the origin, from low down on the +Z side. */
export const AT_ORIGIN = '<meep-camera position="0 0.5 0.5" look-at="0 0 0" fov="2" controls="none"></meep-camera>';
