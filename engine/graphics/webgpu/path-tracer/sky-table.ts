import type { Panorama } from '../../../world/panorama.ts';
import { halvePanorama } from '../../raster/sky/panorama-levels.ts';
import { cdfOf } from './cdf.ts';

/** A cell is then smaller than the sun. */
const MOST_CELLS = 1024 * 512;
/**
 * Bounces find the dimmer parts well enough, so this share of the mean is taken off (Karlík et al., "MIS
 * compensation", 2019).
 */
const LEFT_TO_BOUNCES = 0.75;

/** How likely each cell of a panorama is to be drawn, row by row. */
export interface SkyTable {
  readonly width: number;
  readonly height: number;
  readonly cdf: Uint32Array<ArrayBuffer>;
}

export function skyTableOf(panorama: Panorama): SkyTable {
  let level = panorama;
  while (level.width * level.height > MOST_CELLS) level = halvePanorama(level);
  const { width, height, data } = level;
  const texel = (x: number, y: number): number => {
    const at = 3 * (Math.max(0, Math.min(y, height - 1)) * width + ((x + width) % width));
    return data[at] + data[at + 1] + data[at + 2];
  };
  // The sky is read with a bilinear filter, which spills an eighth of a texel into each neighbour.
  const row = (x: number, y: number): number => (texel(x - 1, y) + 6 * texel(x, y) + texel(x + 1, y)) / 8;
  const cells = new Float32Array(width * height);
  const areas = Array.from({ length: height }, (_, y) => Math.sin(((y + 0.5) / height) * Math.PI));
  let [light, area] = [0, 0];
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      cells[i] = (row(x, y - 1) + 6 * row(x, y) + row(x, y + 1)) / 8;
      light += cells[i] * areas[y];
      area += areas[y];
    }
  }
  const floor = (LEFT_TO_BOUNCES * light) / area;
  const weights = cells.map((cell, i) => Math.max(cell - floor, 0) * areas[Math.floor(i / width)]);
  return { width, height, cdf: cdfOf(weights) };
}
