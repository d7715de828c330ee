import type { Panorama } from '../../../world/panorama.ts';
import { halvePanorama } from './panorama-levels.ts';

/** So few bands need no more texels across than this. */
const WIDTH = 128;

/**
 * A panorama's first three bands of spherical harmonics, times `gain`: ten colours of four floats, which multiply 1, x, y,
 * z, xx, yy, zz, xy, yz and zx of a direction.
 */
export function harmonicsOf(panorama: Panorama, gain: number): Float32Array {
  let level = panorama;
  while (level.width > WIDTH) level = halvePanorama(level);
  const { width, height, data } = level;
  const sums = new Float32Array(40);
  let area = 0;
  for (let texel = 0; texel < width * height; texel++) {
    const turn = (((texel % width) + 0.5) / width - 0.5) * 2 * Math.PI;
    const fromUp = ((Math.floor(texel / width) + 0.5) / height) * Math.PI;
    const ring = Math.sin(fromUp);
    const direction = [Math.sin(turn) * ring, Math.cos(fromUp), -Math.cos(turn) * ring];
    const terms = [
      1,
      ...direction.map((x) => 3 * x),
      ...direction.map((x) => 7.5 * x * x - 2.5),
      ...direction.map((x, axis) => 15 * x * direction[(axis + 1) % 3]),
    ];
    area += ring;
    terms.forEach((term, i) => {
      for (let channel = 0; channel < 3; channel++) sums[4 * i + channel] += term * ring * data[3 * texel + channel];
    });
  }
  return sums.map((sum) => (sum * gain) / area);
}
