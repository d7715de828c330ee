import type { Bands } from './bands.ts';

export const EARLY_BINS = 8;
export const EARLY_BIN_SECONDS = 0.01;

/**
 * How a place rings. In each band the energy of its response falls by 60 dB in `rt60`, is multiplied by `early` at
 * first, and is scaled so that all of it sums to `level`.
 */
export interface Reverberation {
  /** In seconds; 0 in a band that does not ring. */
  readonly rt60: Bands;
  /** Reverberant energy over the direct energy at 1 m; 0 in a band that does not ring. */
  readonly level: Bands;
  /** For each of the first bins, from 0 (nothing has come back yet) to 4. Later ones count as 1. */
  readonly early: number[];
}
