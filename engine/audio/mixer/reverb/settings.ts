import { decodeHex } from '../../../core/inlined.ts';
import { EARLY_BINS, type Reverberation } from '../../../core/reverberation.ts';
import assembly from './assembly/reverb.ts?assembly';
import { EARLY, GAIN, LEVEL, RT60, SEED, SEED_BITS } from './assembly/shared.ts';

export const reverbBytes = (): Uint8Array<ArrayBuffer> => decodeHex(assembly);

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
