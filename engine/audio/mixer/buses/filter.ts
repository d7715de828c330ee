import type { Effect } from '../bus-layout.ts';
import { warp } from '../../dsp/filter-design.ts';
import { SILENT, type Processor, type Stereo } from './processor.ts';
import { Ramp } from './ramp.ts';

/** A bell of no gain at all would have endless width. This is -60 dB. */
const DEEPEST_CUT = 0.001;

/** A sweep takes longer than a change of gain, since it also turns the phase. */
const SWEEP_SECONDS = 0.05;

/** While settings glide, the coefficients are worked out again after this many frames. */
const TUNING_FRAMES = 4;

/**
 * A low-pass, high-pass or bell, as a state-variable filter with trapezoidal integrators (Zavalishin, "The art of VA
 * filter design"). Its response is a biquad's, but unlike a biquad's its state stays valid as the settings move.
 */
export class Filter implements Processor {
  /** The settings are kept as logarithms, so that they glide evenly to the ear. */
  private readonly frequency = new Ramp(0);
  private readonly q = new Ramp(0);
  private readonly gain = new Ramp(0);
  /** Two integrators for each channel. */
  private readonly state = new Float64Array(4);

  constructor(
    private readonly type: Effect['type'],
    private readonly sampleRate: number,
  ) {}

  get ringing(): boolean {
    const { state } = this;
    return state[0] !== 0 || state[1] !== 0 || state[2] !== 0 || state[3] !== 0;
  }

  set({ frequency, q, gain }: Effect): void {
    this.frequency.aim(Math.log(frequency), SWEEP_SECONDS);
    this.q.aim(Math.log(q), SWEEP_SECONDS);
    this.gain.aim(Math.log(this.type === 'eq' ? Math.max(gain, DEEPEST_CUT) : 1), SWEEP_SECONDS);
  }

  settle(): void {
    this.frequency.settle();
    this.q.settle();
    this.gain.settle();
  }

  process(signal: Stereo, frames: number): void {
    const { frequency, q, gain, state } = this;
    const gliding = frequency.value !== frequency.target || q.value !== q.target || gain.value !== gain.target;
    const run = gliding ? TUNING_FRAMES : frames;
    for (let at = 0; at < frames; at += run) this.filter(signal, at, at + run);
    const energy = Math.abs(state[0]) + Math.abs(state[1]) + Math.abs(state[2]) + Math.abs(state[3]);
    if (!(energy > SILENT && energy < Infinity)) state.fill(0);
  }

  private filter(signal: Stereo, from: number, to: number): void {
    const { state, type, sampleRate } = this;
    const seconds = (to - from) / sampleRate;
    this.frequency.advance(seconds);
    this.q.advance(seconds);
    this.gain.advance(seconds);
    const gain = Math.exp(this.gain.value);
    const g = warp(Math.exp(this.frequency.value), sampleRate);
    // The root of the gain makes a cut the mirror of a boost, as in Bristow-Johnson's peaking filter.
    const damping = Math.exp(-this.q.value) / Math.sqrt(gain);
    const scale = 1 / (1 + g * (g + damping));
    const ofInput = type === 'lowpass' ? 0 : 1;
    const ofBand = type === 'lowpass' ? 0 : type === 'highpass' ? -damping : damping * (gain - 1);
    const ofLow = type === 'lowpass' ? 1 : type === 'highpass' ? -1 : 0;
    for (let side = 0; side < 2; side++) {
      const samples = signal[side];
      let first = state[2 * side];
      let second = state[2 * side + 1];
      for (let i = from; i < to; i++) {
        const band = (first + g * (samples[i] - second)) * scale;
        const low = second + g * band;
        first = 2 * band - first;
        second = 2 * low - second;
        samples[i] = ofInput * samples[i] + ofBand * band + ofLow * low;
      }
      state[2 * side] = first;
      state[2 * side + 1] = second;
    }
  }
}
