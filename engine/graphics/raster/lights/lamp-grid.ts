import type { Vec3Like } from '../../../core/vec3.ts';
import { LAMP_SLICES as SLICES } from '../constants.ts';

/** The share of the lamps at each end of an axis that may lie past the grid, so that one far off does not widen it. */
const OUTLIERS = 0.02;
/** In slices. The GPU works out a point's slice in 32 bits. */
const ROUNDING = 0.01;
/** The words of a `LampGrid` before its masks. */
const HEADER = 8;

export interface Reach {
  readonly position: Vec3Like;
  readonly range: number;
}

/** Where the first slice of an axis begins, and how many there are to a metre. The outer two have no end. */
function slicesAlong(lamps: readonly Reach[], axis: number): [start: number, perMetre: number] {
  const ranged = lamps.filter(({ range }) => range < Infinity);
  const ends = (side: number): Float64Array =>
    Float64Array.from(ranged, ({ position, range }) => position[axis] + side * range).sort();
  const skipped = Math.floor(OUTLIERS * ranged.length);
  const [low, high] = [ends(-1)[skipped], ends(1)[ranged.length - 1 - skipped]];
  return high > low ? [Math.fround(low), Math.fround(SLICES / (high - low))] : [0, 0];
}

/** Puts lamps that lie together next to each other, so that those near any point share a few words of a mask. */
export function nearbyTogether<T extends Reach>(lamps: readonly T[]): T[] {
  if (lamps.length <= 32) return [...lamps];
  const spreads = [0, 1, 2].map((axis) => {
    const along = lamps.map(({ position }) => position[axis]);
    return Math.max(...along) - Math.min(...along);
  });
  const axis = spreads.indexOf(Math.max(...spreads));
  const sorted = [...lamps].sort((a, b) => a.position[axis] - b.position[axis]);
  const half = 32 * Math.ceil(lamps.length / 64);
  return [...nearbyTogether(sorted.slice(0, half)), ...nearbyTogether(sorted.slice(half))];
}

/**
 * The `LampGrid` of lamp.wgsl. Space is cut into slices along each axis, and each slice has a bit for every lamp whose
 * range touches it. The clusters are fixed in the world, so views and rays share them, and a turn changes nothing.
 */
export function lampGrid(lamps: readonly Reach[]): Uint32Array<ArrayBuffer> {
  const rows = 1 + Math.ceil(lamps.length / 128);
  const words = new Uint32Array(HEADER + 3 * SLICES * 4 * rows);
  const floats = new Float32Array(words.buffer);
  words[3] = rows;
  for (let axis = 0; axis < 3; axis++) {
    const [start, perMetre] = ([floats[axis], floats[4 + axis]] = slicesAlong(lamps, axis));
    lamps.forEach(({ position, range }, index) => {
      const middle = (position[axis] - start) * perMetre;
      const reach = range < Infinity ? range * perMetre + ROUNDING : SLICES + Math.abs(middle);
      const [first, last] = [middle - reach, middle + reach].map((end) =>
        Math.max(0, Math.min(Math.floor(end), SLICES - 1)),
      );
      for (let slice = first; slice <= last; slice++) {
        const at = HEADER + (axis * SLICES + slice) * 4 * rows;
        words[at] |= 1 << (index >> 5);
        words[at + 4 + (index >> 5)] |= 1 << (index & 31);
      }
    });
  }
  return words;
}
