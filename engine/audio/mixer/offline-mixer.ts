import { requireWebAssembly } from '../../core/worklet-policy.ts';
import { latencyAt } from './buses/limiter.ts';
import type { Batch } from './commands.ts';
import { kernelBytes } from '../dsp/kernel-bytes.ts';
import { FRAME_STEP } from '../dsp/kernel.ts';
import { MAX_SAMPLE_RATE, MIN_SAMPLE_RATE } from '../dsp/samples.ts';
import { meters } from './meters.ts';
import { MixerLink } from './mixer-link.ts';
import { Mixer } from './mixer.ts';

/** This many seconds take 230 MB of samples at 48 kHz. */
const MAX_RENDER_DURATION = 600;

/**
 * The worklet's mixer, run on the calling thread as fast as it will go. An `OfflineAudioContext` cannot be stepped in
 * every browser, and stepping is what lets the end of one sound start another at the right time.
 */
export class OfflineMixer extends MixerLink {
  private readonly mixer: Mixer;
  private readonly length: number;
  /** They begin with the limiter's delay, which is cut off at the end. */
  private readonly channels: Float32Array<ArrayBuffer>[];
  private now = 0;
  private frame = 0;

  constructor(
    readonly duration: number,
    private readonly sampleRate: number,
  ) {
    super();
    if (typeof duration !== 'number' || !(duration > 0 && duration <= MAX_RENDER_DURATION))
      throw new RangeError(
        `renderAudio: duration is ${duration}; expected seconds, over 0 and up to ${MAX_RENDER_DURATION}.`,
      );
    if (typeof sampleRate !== 'number' || !(sampleRate >= MIN_SAMPLE_RATE && sampleRate <= MAX_SAMPLE_RATE))
      throw new RangeError(
        `renderAudio: sampleRate is ${sampleRate}; expected ${MIN_SAMPLE_RATE} to ${MAX_SAMPLE_RATE} Hz.`,
      );
    requireWebAssembly();
    this.mixer = new Mixer(kernelBytes(), sampleRate);
    this.length = Math.max(Math.round(duration * sampleRate), 1);
    const frames = Math.ceil(this.length / FRAME_STEP) * FRAME_STEP + latencyAt(sampleRate);
    this.channels = [0, 1].map(() => new Float32Array(frames));
  }

  override get time(): number {
    return this.now;
  }

  override get running(): boolean {
    return true;
  }

  /** Mixes up to a time, which later commands are then stamped with. */
  advanceTo(time: number): void {
    const frame = Math.round(time * this.sampleRate);
    this.mixUpTo(Math.min(frame - (frame % FRAME_STEP), this.channels[0].length));
    this.now = time;
    meters.rendering = this;
    const report = this.mixer.takeReport();
    if (report) this.receive(report);
  }

  /** Mixes what is left, and returns the whole. */
  finish(): AudioBuffer {
    this.mixUpTo(this.channels[0].length);
    const buffer = new AudioBuffer({ numberOfChannels: 2, length: this.length, sampleRate: this.sampleRate });
    this.channels.forEach((channel, index) =>
      buffer.copyToChannel(channel.subarray(latencyAt(this.sampleRate)), index),
    );
    return buffer;
  }

  /** Lets go of the clips, which would otherwise keep it alive. */
  dispose(): void {
    this.forgetClips();
    if (meters.rendering === this) meters.rendering = null;
  }

  protected override deliver(batch: Batch): void {
    // Rows alone carry an old time, and the mixing may be a few frames behind the clock.
    this.mixer.obeyBatch({ ...batch, time: this.now }, this.frame);
  }

  protected override levelOf(bus: number): number {
    return this.mixer.buses.levelOf(bus);
  }

  protected override startStream(): void {
    throw new Error('A streamed clip cannot be rendered offline; acquire it without mayStream.');
  }

  private mixUpTo(end: number): void {
    this.flush();
    const [left, right] = this.channels;
    this.mixer.render(left.subarray(this.frame, end), right.subarray(this.frame, end), this.frame);
    this.frame = end;
  }
}
