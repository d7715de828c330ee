import { decodeHex } from '../../../core/inlined.ts';
import { EARLY_BINS, type Reverberation } from '../../../core/reverberation.ts';
import assembly from './assembly/reverb.ts?assembly';

export const reverbBytes = (): Uint8Array<ArrayBuffer> => decodeHex(assembly);

// As in assembly/gains.ts.
const RT60 = 0;
const LEVEL = 3;
const EARLY = 6;
const GAIN = EARLY + EARLY_BINS;
const SEED = GAIN + 1;

/** The reverb reads each setting as an f32, which holds this many bits of a whole number. */
const SEED_BITS = 24;

export function packSettings(out: Float64Array, place: Reverberation | null, gain: number, seed: number): void {
  out.fill(0);
  if (place) {
    for (let band = 0; band < 3; band++) {
      out[RT60 + band] = place.rt60[band];
      out[LEVEL + band] = place.level[band];
    }
    for (let bin = 0; bin < EARLY_BINS; bin++) out[EARLY + bin] = bin < place.early.length ? place.early[bin] : 1;
  }
  out[GAIN] = gain;
  out[SEED] = (seed ^ (seed >>> SEED_BITS)) & (2 ** SEED_BITS - 1);
}
