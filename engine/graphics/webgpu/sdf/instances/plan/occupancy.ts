import type { Vec3Like } from '../../../../../core/vec3.ts';

/** A bit for each cell of a level, set where the surface passes through it. Plain data, so that a worker can send it. */
export interface Occupancy {
  readonly counts: readonly number[];
  readonly rowWords: number;
  readonly bits: Uint32Array;
}

export function emptyOccupancy(cells: Vec3Like, level: number): Occupancy {
  const counts = Array.from(cells, (count) => (count >> level) + 1);
  const rowWords = Math.ceil(counts[0] / 32);
  return { counts, rowWords, bits: new Uint32Array(rowWords * counts[1] * counts[2]) };
}

export function occupy({ counts, rowWords, bits }: Occupancy, x: number, y: number, z: number): void {
  bits[(z * counts[1] + y) * rowWords + (x >> 5)] |= 1 << x;
}

/** Whether `test` holds for any occupied cell from `low` to `high`, both included. */
export function someOccupied(
  { counts, rowWords, bits }: Occupancy,
  low: Vec3Like,
  high: Vec3Like,
  test: (x: number, y: number, z: number) => boolean | void,
): boolean {
  const first = Math.max(low[0], 0);
  const last = Math.min(high[0], counts[0] - 1);
  const lastY = Math.min(high[1], counts[1] - 1);
  const lastZ = Math.min(high[2], counts[2] - 1);
  for (let word = first >> 5; word <= last >> 5; word++) {
    const mask = (word === first >> 5 ? -1 << first : -1) & (word === last >> 5 ? -1 >>> ~last : -1);
    for (let z = Math.max(low[2], 0); z <= lastZ; z++) {
      for (let y = Math.max(low[1], 0); y <= lastY; y++) {
        for (let rest = bits[(z * counts[1] + y) * rowWords + word] & mask; rest; rest &= rest - 1) {
          if (test(32 * word + 31 - Math.clz32(rest & -rest), y, z)) return true;
        }
      }
    }
  }
  return false;
}

export function eachOccupied(occupancy: Occupancy, visit: (x: number, y: number, z: number) => void): void {
  someOccupied(occupancy, [0, 0, 0], occupancy.counts, visit);
}
