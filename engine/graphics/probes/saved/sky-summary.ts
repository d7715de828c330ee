// A sky is not hashed, since browsers decode an image to slightly different pixels.
import type { TimeSlices } from '../../../core/time-slices.ts';
import type { Panorama } from '../../../world/panorama.ts';
import type { Look } from '../../look.ts';

const [COLUMNS, ROWS] = [16, 8];
/** Two numbers are the same within the first share of their size, plus the second of the brightest. */
const TOLERANCE = [0.01, 1e-4];

async function cellsOf({ width, height, data }: Panorama, slices: TimeSlices): Promise<number[]> {
  const sums = new Float64Array(3 * COLUMNS * ROWS);
  for (let y = 0, at = 0; y < height; y++) {
    const row = Math.floor((y * ROWS) / height) * COLUMNS;
    for (let x = 0; x < width; x++) {
      const cell = 3 * (row + Math.floor((x * COLUMNS) / width));
      for (let channel = 0; channel < 3; channel++) sums[cell + channel] += data[at++];
    }
    if (slices.due) await slices.next();
  }
  return Array.from(sums, (sum) => (sum * COLUMNS * ROWS) / (width * height));
}

/**
 * Its turn in degrees, and then its light: one number for daylight, three for a colour, or the means of a panorama's
 * cells. A black sky has no numbers.
 */
export async function summaryOfSky(look: Look, slices: TimeSlices): Promise<Float32Array> {
  const { sky, skyIntensity, skyRotation = 0 } = look;
  const isPlain = sky !== null && !('data' in sky);
  const light = (isPlain ? sky : sky ? await cellsOf(sky, slices) : [1]).map((value) => value * skyIntensity);
  const turn = isPlain ? 0 : ((skyRotation % 360) + 360) % 360;
  return Float32Array.from(light.some((value) => value > 0) ? [turn, ...light] : []);
}

export function isSameSky(one: Float32Array, other: Float32Array): boolean {
  if (one.length !== other.length || one[0] !== other[0]) return false;
  const faint = TOLERANCE[1] * Math.max(...other.subarray(1));
  return one.every((value, i) => value === other[i] || Math.abs(value - other[i]) <= TOLERANCE[0] * other[i] + faint);
}
