import type { Effect } from '../bus-layout.ts';
import { SILENT, type Processor, type Stereo } from './processor.ts';
import { Ramp, RAMP_SECONDS } from './ramp.ts';

/** Adds echoes to the sound: the first at `gain`, and each later one `feedback` times the one before. */
export class Echo implements Processor {
  private readonly gain = new Ramp(0);
  private readonly feedback = new Ramp(0);
  /** A ring of frames, left and right in turn. Its length is a power of two, and grows with the delay. */
  private line = new Float32Array(2);
  private head = 0;
  /** The delay is in frames. It crossfades to a new one, since sliding there would bend the pitch. */
  private delay = 1;
  private oldDelay = 1;
  private wantedDelay = 1;
  /** How far the crossfade from the old delay has got. */
  private blend = 1;
  /** Frames since anything audible went into the line. */
  private quiet = Infinity;
  /** How much of the input goes in. It rises from 0, or a sound in mid-wave would come back as a click. */
  private readonly intake = new Ramp(0);

  constructor(private readonly sampleRate: number) {
    this.intake.aim(1);
  }

  get ringing(): boolean {
    return this.quiet < this.line.length / 2;
  }

  set({ time, gain, feedback }: Effect): void {
    this.gain.aim(gain);
    this.feedback.aim(feedback);
    this.wantedDelay = Math.max(Math.round(time * this.sampleRate), 1);
    const needed = 2 * (this.wantedDelay + RAMP_SECONDS * this.sampleRate);
    if (needed > this.line.length) this.grow(2 ** Math.ceil(Math.log2(needed)));
  }

  settle(): void {
    this.gain.settle();
    this.feedback.settle();
    this.delay = this.wantedDelay;
    this.blend = 1;
  }

  /** Takes in all of its input at once, which is safe if it was there before the sound began. */
  open(): void {
    this.intake.settle();
  }

  process(signal: Stereo, frames: number): void {
    const { gain, feedback, intake, line, sampleRate } = this;
    gain.advance(frames / sampleRate);
    feedback.advance(frames / sampleRate);
    intake.advance(frames / sampleRate);
    if (this.blend === 1 && this.delay !== this.wantedDelay) {
      this.oldDelay = this.delay;
      this.delay = this.wantedDelay;
      this.blend = 0;
    }
    const mask = line.length - 1;
    let loudest = 0;
    for (let i = 0; i < frames; i++) {
      const share = (i + 1) / frames;
      const blend = (this.blend = Math.min(this.blend + 1 / (RAMP_SECONDS * sampleRate), 1));
      for (let side = 0; side < 2; side++) {
        const at = this.head + side;
        const echo = line[(at - 2 * this.delay) & mask] * blend + line[(at - 2 * this.oldDelay) & mask] * (1 - blend);
        const fed = signal[side][i] * intake.at(share) + echo * feedback.at(share);
        const size = Math.abs(Math.fround(fed));
        line[at] = size > SILENT && size < Infinity ? fed : 0;
        if (size > loudest) loudest = size;
        signal[side][i] += echo * gain.at(share);
      }
      this.head = (this.head + 2) & mask;
    }
    this.quiet = loudest > SILENT ? 0 : this.quiet + frames;
  }

  private grow(length: number): void {
    const { line, head } = this;
    const larger = new Float32Array(length);
    larger.set(line.subarray(head));
    larger.set(line.subarray(0, head), line.length - head);
    // What is older was not kept, so the oldest that was must rise out of silence. The present delay reads none of it.
    const edge = Math.min(line.length - 2 * Math.max(this.delay, this.oldDelay), 2 * RAMP_SECONDS * this.sampleRate);
    for (let i = 0; i < edge; i++) larger[i] *= i / edge;
    this.line = larger;
    this.head = line.length;
  }
}
