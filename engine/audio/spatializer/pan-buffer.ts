import { BLOCK, SAMPLE_BYTES, type Kernel } from '../dsp/kernel.ts';
import { LANES } from './filter-bank.ts';
import { MAX_ITD } from './hrtf.ts';

/** Cubic interpolation reads this many samples beyond the whole delay. */
const INTERPOLATION_FRAMES = 3;

/** The block of samples that is being panned, with enough of its past for the ITD. Signals use it in turn. */
export class PanBuffer {
  /** How many past samples the ITD may read. */
  readonly history: number;
  /** That history, then the block. */
  readonly signal: Float32Array;
  /** Where the block begins in the kernel's memory. */
  readonly address: number;
  /** Each lane's gain for one ear, at the start of the block and at its end. */
  readonly gains = new Float32Array(2 * LANES);

  frames = 0;
  /** The share of its distance from its target that a weight keeps over the block. */
  keep = 0;
  /** A factor on all the weights, at the start of the block and at its end. */
  faderBefore = 1;
  fader = 1;

  private readonly delayedAddress: number;

  constructor(
    private readonly kernel: Kernel,
    private readonly sampleRate: number,
  ) {
    this.history = Math.ceil(MAX_ITD * sampleRate) + INTERPOLATION_FRAMES;
    this.signal = kernel.floats(this.history + BLOCK);
    this.address = this.signal.byteOffset + this.history * SAMPLE_BYTES;
    this.delayedAddress = kernel.floats(BLOCK).byteOffset;
  }

  /** Each signal keeps one of these between blocks, for `recall`. */
  createPast(): Float32Array {
    return new Float32Array(2 * this.history);
  }

  /** Puts the end of one ear's last block before this block, and keeps the end of this one in its place. */
  recall(past: Float32Array, ear: number): void {
    const { signal, history, frames } = this;
    for (let i = 0, at = ear * history; i < history; i++, at++) signal[i] = past[at];
    for (let i = 0, at = ear * history; i < history; i++, at++) past[at] = signal[frames + i];
  }

  /** The address of the block as it is under an ITD that goes from one value to another, in seconds. */
  delayed(from: number, to: number): number {
    const { address, delayedAddress, sampleRate } = this;
    if (from === 0 && to === 0) return address;
    this.kernel.run.delay(address, delayedAddress, this.frames, from * sampleRate, to * sampleRate);
    return delayedAddress;
  }
}
