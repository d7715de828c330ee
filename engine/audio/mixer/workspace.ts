import type { Kernel } from '../dsp/kernel.ts';
import { Resampler } from '../dsp/resampler.ts';
import { PanBuffer } from '../spatializer/pan-buffer.ts';
import { ReverbRack } from './reverb/rack.ts';

/** What all the voices of a mixer work in, one after another. */
export class Workspace {
  readonly resampler: Resampler;
  readonly reverbs: ReverbRack;
  readonly buffer: PanBuffer;

  constructor(
    kernel: Kernel,
    readonly sampleRate: number,
  ) {
    this.resampler = new Resampler(kernel);
    this.reverbs = new ReverbRack(kernel, sampleRate);
    this.buffer = new PanBuffer(kernel, sampleRate);
  }
}
