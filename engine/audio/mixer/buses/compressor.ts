import type { Effect } from '../bus-layout.ts';
import { SILENT, type Processor, type Stereo } from './processor.ts';
import { Ramp } from './ramp.ts';

/** The time constants of the level detector, in seconds. */
const ATTACK = 0.005;
const RELEASE = 0.15;

/** Once the level is this far under the threshold, forgetting it changes nothing that is heard. */
const FORGOTTEN = 0.1;

/**
 * A feed-forward compressor with a hard knee and one gain for both channels. Its level is the smooth decoupled peak
 * detector of Giannoulis, Massberg and Reiss, "Digital dynamic range compressor design", 2012.
 */
export class Compressor implements Processor {
  /** The threshold is kept as a logarithm, so that it glides evenly in decibels. */
  private readonly threshold = new Ramp(0);
  /** The share of each decibel over the threshold that is taken away. */
  private readonly slope = new Ramp(0);
  private readonly makeUp = new Ramp(1);
  private peak = 0;
  private level = 0;

  constructor(private readonly sampleRate: number) {}

  get ringing(): boolean {
    return this.level > 0;
  }

  set({ threshold, ratio, gain }: Effect): void {
    this.threshold.aim(Math.log(Math.max(threshold, SILENT)));
    this.slope.aim(1 - 1 / ratio);
    this.makeUp.aim(gain);
  }

  settle(): void {
    this.threshold.settle();
    this.slope.settle();
    this.makeUp.settle();
  }

  process(signal: Stereo, frames: number): void {
    const { threshold, slope, makeUp, sampleRate } = this;
    const left = signal[0];
    const right = signal[1];
    threshold.advance(frames / sampleRate);
    slope.advance(frames / sampleRate);
    makeUp.advance(frames / sampleRate);
    const attack = 1 - Math.exp(-1 / (ATTACK * sampleRate));
    const release = Math.exp(-1 / (RELEASE * sampleRate));
    const lowest = Math.exp(Math.min(threshold.before, threshold.value));
    let { peak, level } = this;
    for (let i = 0; i < frames; i++) {
      const share = (i + 1) / frames;
      peak = Math.max(Math.abs(left[i]), Math.abs(right[i]), peak * release);
      level += (peak - level) * attack;
      let gain = makeUp.at(share);
      if (level > lowest) gain *= Math.exp(-slope.at(share) * Math.max(Math.log(level) - threshold.at(share), 0));
      left[i] *= gain;
      right[i] *= gain;
    }
    const matters = Math.max(peak, level) > FORGOTTEN * lowest && level < Infinity;
    this.peak = matters ? peak : 0;
    this.level = matters ? level : 0;
  }
}
