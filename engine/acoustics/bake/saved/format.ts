// What the reader and the writer know of bake.fbs.
import type { BakeSettings } from '../baker.ts';
import type { Probes } from '../probe-table.ts';
import type { HEADER } from '../../../saved/file.ts';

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
} as const satisfies typeof HEADER & Record<string, number>;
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
