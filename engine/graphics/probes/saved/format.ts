// What the reader and the writer know of light.fbs.
import type { FileFormat, HEADER } from '../../../saved/file.ts';
import { DEPTHS_LENGTH, HARMONICS_LENGTH, RADIANCE_LENGTH, type ProbeSet } from '../probe-set.ts';
import type { Conditions } from './conditions.ts';

export const FORMAT: FileFormat = { name: 'saved light', identifier: 'MELI', version: 1 };

/** The slot of each field, by table. */
export const LIGHT = {
  version: 0,
  checksum: 1,
  fingerprint: 2,
  moving: 3,
  lights: 4,
  settings: 5,
  spacing: 6,
  count: 7,
  probes: 8,
} as const satisfies typeof HEADER & Record<string, number>;
export const SETTINGS = { spacing: 0, cascades: 1, sky: 2 } as const;
export const PROBES = {
  points: 0,
  states: 1,
  means: 2,
  harmonics: 3,
  depths: 4,
  radiance: 5,
  emittedMeans: 6,
  emittedHarmonics: 7,
} as const;

export type ColumnName = keyof typeof PROBES;

/** The terms of a probe's harmonics after its mean. */
export const TERMS = HARMONICS_LENGTH - 3;

/** A probe's bytes in each column. */
export const WIDTHS: Record<ColumnName, number> = {
  points: 24,
  states: 5,
  means: 12,
  harmonics: 2 * TERMS,
  depths: DEPTHS_LENGTH,
  radiance: RADIANCE_LENGTH,
  emittedMeans: 12,
  emittedHarmonics: 2 * TERMS,
};

/** A column is packed as this many planes of like bytes. */
export const STRIDES: Record<ColumnName, number> = { ...WIDTHS, depths: 3, radiance: 3 };

export const [DEAD, SETTLED, ROUGH] = [0, 1, 2];

/** No probe is this bright, and sums of such light still fit in a float. */
export const BRIGHTEST = 1e20;
/** The steps of a term that is as large as the mean. No term of any light is more than twice that. */
export const TERM_STEPS = 1024;
/** The largest code of each of a texel's three numbers of depth, and the power of a code that its number goes with. */
export const DEPTH_CODES = [63, 15, 7];
export const DEPTH_POWERS = [1, 2, 1];
/** The code of a texel that is as bright as the mean, how many codes make a doubling, and the largest one. */
export const RADIANCE_CODES = { mean: 40, octave: 4, most: 80 };

export interface SavedLight {
  readonly conditions: Conditions;
  readonly probes: ProbeSet;
}

/** Below 0 if probe `a` comes before probe `b` in a file. Neighbours are alike, so this order packs well. */
export const compareProbes = (
  { cascades, points }: Pick<ProbeSet, 'cascades' | 'points'>,
  a: number,
  b: number,
): number =>
  cascades[a] - cascades[b] ||
  points[3 * a + 2] - points[3 * b + 2] ||
  points[3 * a + 1] - points[3 * b + 1] ||
  points[3 * a] - points[3 * b];
