import { colorAt, mountScene } from './scene.js';

/** Looks straight down on a square 10 m across, with -Z at the top. */
export const OVERHEAD =
  '<meep-camera position="0 50 0" rotation="-90 0 0" fov="11.4212" controls="none"></meep-camera>';

export const WHITE_FLOOR = '<meep-plane size="12" color="white" specular="0"></meep-plane>';

/** A white Lambert floor under a black sky, seen from overhead. */
export const floorScene = (content, attributes = 'sky="black"', side = 100) =>
  mountScene(OVERHEAD + WHITE_FLOOR + content, attributes, [side, side]);

/** The colour of an overhead capture at a point of the floor. */
export const colorOnFloor = (capture, x, z) => colorAt(capture, 0.5 + x / 10, 0.5 + z / 10);

/** The largest difference between two captures. */
export const difference = (a, b) => a.data.reduce((most, value, i) => Math.max(most, Math.abs(value - b.data[i])), 0);

/** A PNG of RGBA bytes, as a URL. */
export async function imageUrl(width, height, colorOf) {
  const pixels = new ImageData(width, height);
  for (let i = 0; i < width * height; i++) pixels.data.set(colorOf(i % width, Math.floor(i / width)), 4 * i);
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d').putImageData(pixels, 0, 0);
  return URL.createObjectURL(await canvas.convertToBlob());
}
