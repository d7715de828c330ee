// What the reader and the writer know of bake.fbs.
import type { BakeSettings } from '../baker.ts';
import type { Probes } from '../probe-table.ts';
import type { TimeSlices } from '../../../core/time-slices.ts';

export const IDENTIFIER = 'MEAF';
export const VERSION = 1;

/** The slot of each field, by table. */
export const BAKE = {
  version: 0,
  checksum: 1,
  fingerprint: 2,
  settings: 3,
  layout: 4,
  measurements: 5,
  variants: 6,
} as const;
export const SETTINGS = { spacing: 0, bounds: 1, rays: 2, air: 3 } as const;
export const LAYOUT = { positions: 0, spacings: 1, offsets: 2, targets: 3, weights: 4 } as const;
export const MEASUREMENTS = { rt60: 0, level: 1, early: 2, influence: 3, drift: 4 } as const;
export const VARIANTS = { counts: 0, keys: 1, rt60: 2, level: 3, early: 4 } as const;

export interface SavedBake {
  readonly fingerprint: bigint;
  readonly settings: Omit<BakeSettings, 'seed'>;
  /** Every one of them has been measured. */
  readonly probes: Probes;
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, remainder) => {
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
  return remainder;
});

const CRC_RUN = 2 ** 17;

function updateCrc(crc: number, bytes: Uint8Array): number {
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return crc;
}

/** The CRC-32 of a file whose four bytes from `blank` count as zeros. */
export async function checksumOf(bytes: Uint8Array, blank: number, slices: TimeSlices): Promise<number> {
  let crc = -1;
  for (const part of [bytes.subarray(0, blank), new Uint8Array(4), bytes.subarray(blank + 4)]) {
    for (let from = 0; from < part.length; from += CRC_RUN) {
      crc = updateCrc(crc, part.subarray(from, from + CRC_RUN));
      if (slices.due) await slices.next();
    }
  }
  return ~crc >>> 0;
}
