import type { Samples, StartCommand } from './commands.ts';
import { downMix, downMixGains, type Gains } from '../clips/down-mix.ts';
import { BLOCK } from './kernel.ts';
import { Voice } from './voice.ts';
import type { Workspace } from './workspace.ts';

/** A media element says that it has ended while its last samples may still be on their way. */
const DRAIN_SECONDS = 0.05;

/** The browser's resampler rings before an element's first sample, for up to 8 ms in a file of 8 kHz. */
const ENTRY_SECONDS = 0.015;

/** A voice that plays one of the worklet's inputs. The media element there does its own pitch, seeking and looping. */
export class StreamVoice extends Voice {
  readonly input: number;
  private readonly channels: Float32Array[];
  private readonly speakers: number;
  private surround: Gains[] = [];
  /** The frame of the mixer's clock that `channels` starts at. */
  private fedAt = 0;
  /** When it may begin to ease in. */
  private entry = Infinity;
  private heard = false;
  private drained = false;

  constructor(workspace: Workspace, command: StartCommand, firstFrame: number, leader: Voice | null) {
    const channels = [new Float32Array(BLOCK), new Float32Array(BLOCK)];
    const samples: Samples = { channels, sampleRate: workspace.sampleRate };
    super(workspace, samples, command, firstFrame, leader);
    this.channels = channels;
    this.input = command.input ?? 0;
    this.speakers = command.speakers ?? 0;
  }

  /** Its turn has come, so its element should play. */
  get cued(): boolean {
    return !this.waiting;
  }

  /** An input with nothing connected has no channels. */
  feed(input: readonly Float32Array[], frame: number): void {
    this.fedAt = frame;
    if (input.length > 2) {
      if (this.surround.length !== input.length) this.surround = downMixGains(input.length, this.speakers);
      return downMix(input, this.surround, this.channels);
    }
    for (let side = 0; side < 2; side++) {
      if (input.length) this.channels[side].set(input[side] ?? input[0]);
      else this.channels[side].fill(0);
    }
  }

  /** Its element has ended. */
  end(frame: number): void {
    this.endsAt = frame + Math.round(DRAIN_SECONDS * this.workspace.sampleRate);
  }

  protected override get ranOut(): boolean {
    return this.drained;
  }

  protected override stepOver(): number {
    return 1;
  }

  protected override locate(frame: number, frames: number): boolean {
    this.drained = this.endsAt <= frame + frames;
    if (this.waiting) this.approach(frame, frames, 1);
    if (this.waiting) return false;
    this.head.loopEnd = Infinity;
    this.head.position = frame - this.fedAt;
    if (this.heard || !this.easesIn) return true;
    // An element takes its time to start, and then does so at full level. The easing must not be over by then.
    if (this.entry === Infinity && this.channels.some((channel) => channel.some(Boolean)))
      this.entry = frame + BLOCK + ENTRY_SECONDS * this.workspace.sampleRate;
    this.heard = frame >= this.entry;
    if (this.heard) this.silenceWeights();
    return this.heard;
  }
}
