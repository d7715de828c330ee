import { LANES } from '../spatializer/filter-bank.ts';
import { BLOCK, SAMPLE_BYTES, type Kernel } from './kernel.ts';
import { MAX_EAR_DELAY } from '../spatializer/panner.ts';
import { Resampler } from './resampler.ts';
import { ReverbRack } from './reverb/rack.ts';

/** What all the voices of a mixer work in, one after another. */
export class Workspace {
  readonly resampler: Resampler;
  readonly reverbs: ReverbRack;
  /** How many past samples the delay between the ears may read. */
  readonly history: number;
  /** That history, then a block of a voice. */
  readonly signal: Float32Array;
  readonly signalAddress: number;
  readonly delayedAddress: number;
  /** Each lane's gain for one ear, at the start of the block and at its end. */
  readonly gains = new Float32Array(2 * LANES);

  constructor(
    readonly kernel: Kernel,
    readonly sampleRate: number,
  ) {
    this.resampler = new Resampler(kernel);
    this.reverbs = new ReverbRack(kernel, sampleRate);
    this.history = Math.ceil(MAX_EAR_DELAY * sampleRate) + 3;
    this.signal = kernel.floats(this.history + BLOCK);
    this.signalAddress = this.signal.byteOffset + this.history * SAMPLE_BYTES;
    this.delayedAddress = kernel.floats(BLOCK).byteOffset;
  }
}
