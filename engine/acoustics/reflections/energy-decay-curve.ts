import { SPEED_OF_SOUND } from '../../core/bands.ts';
import { BIN_BITS, BINS, FIRST_OCTAVE } from './records.ts';

const BINS_PER_OCTAVE = 2 ** BIN_BITS;

/** The time at which each bin starts, and the last one ends, in seconds. */
const BIN_EDGES = Float64Array.from({ length: BINS + 1 }, (_, bin) => {
  const octaves = 2 ** Math.floor(bin / BINS_PER_OCTAVE) * (1 + (bin % BINS_PER_OCTAVE) / BINS_PER_OCTAVE);
  return ((octaves - 1) * FIRST_OCTAVE) / SPEED_OF_SOUND;
});

/** The range of a T30 fit, in decibels below the whole: ISO 3382. */
const FIT_START = 5;
const FIT_END = 35;
/** The curve is taken to hold at least this share of the whole response, which leaves 25 dB to fit. */
const LEAST_SHARE = 0.1;

/**
 * The energy decay curve (EDC) of one band: the energy still to come at the start of each bin of a histogram.
 * Schroeder, "New method of measuring reverberation time", 1965.
 */
export class EnergyDecayCurve {
  readonly left = new Float64Array(BINS + 1);

  get total(): number {
    return this.left[0];
  }

  /** `start` is the offset of the histogram plus the band. */
  integrate(tally: Float32Array, start: number): this {
    for (let bin = BINS - 1; bin >= 0; bin--) this.left[bin] = this.left[bin + 1] + tally[start + bin * 4];
    return this;
  }

  /** Integrates a histogram that holds the rate of energy at the start of each bin. */
  integrateRates(tally: Float32Array, start: number): this {
    for (let bin = BINS - 2; bin >= 0; bin--) {
      const rate = (tally[start + bin * 4] + tally[start + bin * 4 + 4]) / 2;
      this.left[bin] = this.left[bin + 1] + rate * (BIN_EDGES[bin + 1] - BIN_EDGES[bin]);
    }
    return this;
  }

  energyIn(bin: number): number {
    return this.left[bin] - this.left[bin + 1];
  }

  /** The energy that arrives between two times. */
  between(from: number, to: number): number {
    let sum = 0;
    for (let bin = 0; bin < BINS && BIN_EDGES[bin] < to; bin++) {
      const overlap = Math.min(to, BIN_EDGES[bin + 1]) - Math.max(from, BIN_EDGES[bin]);
      if (overlap > 0) sum += (this.energyIn(bin) * overlap) / (BIN_EDGES[bin + 1] - BIN_EDGES[bin]);
    }
    return sum;
  }

  /**
   * The seconds in which the least-squares line through the curve falls by 60 dB; 0 if there is nothing to fit.
   * `share` is how much of the whole response the curve holds, if its start is left out.
   */
  t30(share = 1): number {
    const { left } = this;
    const total = this.total / Math.max(share, LEAST_SHARE);
    let [span, sumT, sumL, sumTT, sumTL] = [0, 0, 0, 0, 0];
    let upper = 10 * Math.log10(total / left[0]);
    for (let bin = 0; bin < BINS && left[bin + 1] > 0 && upper < FIT_END; bin++) {
      const lower = 10 * Math.log10(total / left[bin + 1]);
      const fall = lower - upper;
      if (lower > FIT_START) {
        // The curve is taken as straight within a bin, and the part of it that is in range is integrated exactly.
        const from = upper < FIT_START ? (FIT_START - upper) / fall : 0;
        const to = lower > FIT_END ? (FIT_END - upper) / fall : 1;
        const width = BIN_EDGES[bin + 1] - BIN_EDGES[bin];
        const seconds = (to - from) * width;
        const time = BIN_EDGES[bin] + ((from + to) / 2) * width;
        const level = upper + ((from + to) / 2) * fall;
        span += seconds;
        sumT += seconds * time;
        sumL += seconds * level;
        sumTT += seconds * (time * time + (seconds * seconds) / 12);
        sumTL += seconds * (time * level + (seconds * (to - from) * fall) / 12);
      }
      upper = lower;
    }
    const slope = (span * sumTL - sumT * sumL) / (span * sumTT - sumT * sumT);
    // Less than 1 dB in the longest path is rounding, on a curve that is flat between two lone echoes.
    return slope * BIN_EDGES[BINS] > 1 ? 60 / slope : 0;
  }
}
