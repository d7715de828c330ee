import type { Stereo } from './processor.ts';

/** The hold is longer than the time between the peaks of a 20 Hz wave, so the gain does not follow the wave. */
const HOLD_SECONDS = 0.03;

const RELEASE_DB_A_SECOND = 40;

/** However far over a sound went, the gain recovers from no lower than this (-60 dB), so the silence is short. */
const LOWEST_HELD_GAIN = 0.001;

/**
 * Keeps sound within ±1. It does not look ahead, so it adds no delay and changes nothing until a sample would go
 * over. The price is that the first wave of an overload has a flat top.
 */
export class Limiter {
  private gain = 1;
  private hold = 0;
  private readonly release: number;

  constructor(private readonly sampleRate: number) {
    this.release = 10 ** (RELEASE_DB_A_SECOND / 20 / sampleRate);
  }

  get engaged(): boolean {
    return this.gain < 1;
  }

  process(signal: Stereo, frames: number): void {
    const left = signal[0];
    const right = signal[1];
    let { gain, hold } = this;
    for (let i = 0; i < frames; i++) {
      const size = Math.max(Math.abs(left[i]), Math.abs(right[i]));
      if (gain === 1 && size <= 1) continue;
      if (!(size < Infinity)) {
        left[i] = right[i] = 0;
        continue;
      }
      if (hold > 0) hold--;
      else gain = Math.min(Math.max(gain, LOWEST_HELD_GAIN) * this.release, 1);
      // A peak within 0.1 dB of the ceiling renews the hold, so that a steady tone gets a steady gain.
      if (size * gain > 0.99) hold = HOLD_SECONDS * this.sampleRate;
      if (size * gain > 1) gain = 1 / size;
      left[i] *= gain;
      right[i] *= gain;
    }
    this.gain = gain;
    this.hold = hold;
  }
}
