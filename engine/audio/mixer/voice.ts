import { clamp } from '../../core/scalar.ts';
import type { BusGraph } from './buses/graph.ts';
import { Route } from './buses/route.ts';
import type { Samples, StartCommand, VoiceMix } from './commands.ts';
import { GlidingDelay } from '../spatializer/doppler.ts';
import { LANES } from '../spatializer/filter-bank.ts';
import { BLOCK, FRAME_STEP } from './kernel.ts';
import { EAR_DELAY, EAR_WEIGHTS, MAX_EAR_DELAY, pan, WEIGHTS, WIDTH } from '../spatializer/panner.ts';
import { MAX_STEP, type Playhead } from './resampler.ts';
import { Sends } from './reverb/sends.ts';
import { glide } from '../spatializer/weights.ts';
import type { Workspace } from './workspace.ts';

/** The time constant of gains, directions and pitch: about a frame, so that a frame's step is not heard as one. */
const SMOOTHING_SECONDS = 0.015;

/** Anything quicker is a click. */
const MIN_FADE_SECONDS = 0.005;

const delayOf = ({ arrival }: VoiceMix): number => (arrival && Number.isFinite(arrival.delay) ? arrival.delay : 0);

/** One clip being played. */
export class Voice {
  /** It is fading out for good. */
  stopping = false;

  /** The frame of the mixer's clock at which it runs out, if it goes on at its present speed. */
  protected endsAt = Infinity;
  /** Its first frame has yet to be mixed. */
  protected waiting = true;
  private cancelled = false;
  /** Where in its clip it begins, in the clip's frames. */
  private readonly offset: number;
  protected readonly easesIn: boolean;
  protected readonly head: Playhead;
  private readonly route = new Route();
  private readonly delay: GlidingDelay;
  /** For its arrival, and from `WEIGHTS` on, for its detour. */
  private readonly weights = new Float64Array(2 * WEIGHTS);
  private readonly targets = new Float64Array(2 * WEIGHTS);
  private readonly arrivalTargets = this.targets.subarray(0, WEIGHTS);
  private readonly detourTargets = this.targets.subarray(WEIGHTS);
  /** Where the weights in use end: a detour's count until they have faded out. */
  private weightsEnd = WEIGHTS;
  private hasDetour = false;
  private readonly sends = new Sends();
  /** The end of the last block, for each ear. */
  private readonly past: Float32Array;
  private pitch: number;
  private targetPitch = 1;
  private fader: number;
  private faderTarget: number;
  private faderSeconds = 0;

  /** It begins at a frame of the mixer's clock, or as its leader runs out. A leader must be mixed before it. */
  constructor(
    protected readonly workspace: Workspace,
    samples: Samples,
    { offset, fader, mix }: StartCommand,
    private firstFrame: number,
    private leader: Voice | null,
  ) {
    const delay = delayOf(mix);
    this.easesIn = offset > 0;
    // A leader's end comes late by the time on the way already.
    this.offset = Math.round((offset - (leader ? 0 : delay) * mix.pitch) * samples.sampleRate);
    this.head = { samples, position: this.offset, loopStart: 0, loopEnd: Infinity, wrapped: false };
    this.delay = new GlidingDelay(delay);
    this.past = new Float32Array(2 * workspace.history);
    this.pitch = mix.pitch;
    this.fader = this.faderTarget = fader;
    this.setMix(mix);
    this.weights.set(this.targets);
    this.sends.settle();
  }

  get finished(): boolean {
    if (this.cancelled || (this.stopping && this.faderSeconds === 0)) return true;
    return !this.waiting && this.ranOut;
  }

  protected get ranOut(): boolean {
    const { position, loopEnd, samples } = this.head;
    // The far ear is the last to hear the end.
    return loopEnd === Infinity && position >= samples.channels[0].length + MAX_EAR_DELAY * samples.sampleRate;
  }

  setMix(mix: VoiceMix): void {
    pan(this.arrivalTargets, mix, mix.arrival);
    this.aimDetour(mix);
    this.sends.aim(mix);
    this.targetPitch = mix.pitch;
    this.route.bus = mix.bus;
    this.delay.aim(delayOf(mix));
    const { head } = this;
    if (mix.loop) {
      const { channels, sampleRate } = head.samples;
      head.loopEnd = clamp(Math.round(mix.loop[1] * sampleRate), 1, channels[0].length);
      head.loopStart = clamp(Math.round(mix.loop[0] * sampleRate), 0, head.loopEnd - 1);
    } else {
      head.loopEnd = Infinity;
    }
    head.wrapped &&= mix.loop !== null && head.position >= head.loopStart;
  }

  /** In a line, from the present gain. */
  fade(to: number, seconds: number): void {
    this.faderTarget = to;
    this.faderSeconds = Math.max(seconds, MIN_FADE_SECONDS);
  }

  /** Fades out for good, from a frame of the mixer's clock. */
  stop(seconds: number, frame: number): void {
    this.stopping = true;
    this.cancelled ||= this.waiting && this.firstFrame > frame;
    this.fade(0, seconds);
  }

  render(buses: BusGraph, frame: number, frames: number): void {
    const { head, weights, targets, workspace } = this;
    const seconds = frames / workspace.sampleRate;
    const keep = Math.exp(-seconds / SMOOTHING_SECONDS);
    const faderBefore = this.fader;
    this.fader += (this.faderTarget - this.fader) * Math.min(seconds / (this.faderSeconds || seconds), 1);
    this.faderSeconds = Math.max(this.faderSeconds - seconds, 0);
    this.pitch = glide(this.pitch, this.targetPitch, keep);
    const step = this.stepOver(seconds);
    weights[WIDTH] = glide(weights[WIDTH], targets[WIDTH], keep);
    const width = head.samples.channels.length > 1 ? weights[WIDTH] : 0;
    if (!this.locate(frame, frames, step)) {
      for (let at = 0; at < this.weightsEnd; at++)
        if (at !== WIDTH) weights[at] = glide(weights[at], targets[at], keep);
      this.sends.advance(keep, 0, 0, null);
      return;
    }
    this.route.advance(buses, seconds);
    const sending = this.sends.advance(keep, faderBefore, this.fader, this.route);

    let detoured = this.hasDetour;
    for (let ear = 0; ear < 2; ear++) {
      if (ear === 0 || width > 0) {
        const balance = (1 + (ear ? width : -width)) / 2;
        workspace.resampler.read(head, balance, step, workspace.signal, workspace.history, frames);
        if (sending) workspace.reverbs.feed(workspace.signalAddress, frames, this.sends.gains, width > 0);
      }
      this.recall(ear, frames);
      for (let first = ear * EAR_WEIGHTS; first < this.weightsEnd; first += WEIGHTS) {
        const source = this.delayed(first + EAR_DELAY, frames, keep);
        for (let lane = 0, at = first; lane < LANES; lane++, at++) {
          workspace.gains[2 * lane] = weights[at] * faderBefore;
          weights[at] = glide(weights[at], targets[at], keep);
          workspace.gains[2 * lane + 1] = weights[at] * this.fader;
          detoured ||= at >= WEIGHTS && weights[at] !== 0;
        }
        this.route.add(source, ear, frames, workspace.gains);
      }
    }
    if (!detoured) this.weightsEnd = WEIGHTS;

    head.position += step * frames;
    if (head.position >= head.loopEnd) {
      head.position = head.loopStart + ((head.position - head.loopStart) % (head.loopEnd - head.loopStart));
      head.wrapped = true;
    }
  }

  /** How many of the clip's frames go to one of the mixer's, over the next block. */
  protected stepOver(seconds: number): number {
    const speed = this.pitch * this.delay.advance(seconds);
    return Math.min((speed * this.head.samples.sampleRate) / this.workspace.sampleRate, MAX_STEP);
  }

  /** Readies the playhead for a block, and returns whether there is anything to mix. */
  protected locate(frame: number, frames: number, step: number): boolean {
    if (this.waiting && !this.approach(frame, frames, step)) return false;
    const { samples, position, loopEnd } = this.head;
    const left = samples.channels[0].length - position;
    if (loopEnd < Infinity) this.endsAt = Infinity;
    // One that is held still has no end in sight.
    else if (left >= 0) this.endsAt = step > 0 ? frame + left / step : Infinity;
    return true;
  }

  /** Puts the playhead where it must be to begin on time, and returns whether this block is to be mixed. */
  protected approach(frame: number, frames: number, step: number): boolean {
    const { leader, head } = this;
    if (leader && this.stopping && (!leader.stopping || leader.cancelled)) this.cancelled = true;
    const cutShort = leader?.finished && leader.endsAt > frame + frames;
    const first = leader && !cutShort ? Math.max(leader.endsAt, this.firstFrame) : this.firstFrame;
    if (cutShort) {
      this.leader = null;
      this.firstFrame = Math.max(first, frame + frames);
      this.cancelled ||= this.stopping;
      return false;
    }
    const wait = first - frame;
    // A resampled clip rings before its start, and that is what makes a join seamless. An entry in mid-wave must not.
    if (this.cancelled || wait >= (this.easesIn ? FRAME_STEP : frames + BLOCK)) return false;
    // Whole positions need no resampling.
    head.position = this.offset - (step === 1 ? Math.round(wait) : wait * step);
    if (this.easesIn) this.silenceWeights();
    if (wait < frames) {
      this.waiting = false;
      this.leader = null;
    }
    return true;
  }

  protected silenceWeights(): void {
    for (const at of [0, EAR_WEIGHTS, WEIGHTS, WEIGHTS + EAR_WEIGHTS]) this.weights.fill(0, at, at + LANES);
    this.sends.silence();
  }

  private aimDetour(mix: VoiceMix): void {
    const { weights, targets } = this;
    this.hasDetour = Boolean(mix.detour);
    if (mix.detour) pan(this.detourTargets, mix, mix.detour);
    else if (this.weightsEnd === WEIGHTS) return;
    for (let at = 0; at < WIDTH; at += EAR_WEIGHTS) {
      if (!mix.detour) targets.fill(0, WEIGHTS + at, WEIGHTS + at + LANES);
      // One that comes from the arrival's direction is then in phase with it from the start.
      else if (this.weightsEnd === WEIGHTS) weights[WEIGHTS + at + EAR_DELAY] = weights[at + EAR_DELAY];
    }
    this.weightsEnd = 2 * WEIGHTS;
  }

  /** Puts the end of one ear's last block before the workspace's signal, and keeps the end of this one. */
  private recall(ear: number, frames: number): void {
    const { signal, history } = this.workspace;
    const { past } = this;
    for (let i = 0, at = ear * history; i < history; i++, at++) signal[i] = past[at];
    for (let i = 0, at = ear * history; i < history; i++, at++) past[at] = signal[frames + i];
  }

  /** The address of the workspace's signal, delayed by one of the weights. */
  private delayed(at: number, frames: number, keep: number): number {
    const { signalAddress, delayedAddress, sampleRate, kernel } = this.workspace;
    const { weights } = this;
    const from = weights[at];
    const to = (weights[at] = glide(from, this.targets[at], keep));
    if (from === 0 && to === 0) return signalAddress;
    kernel.run.delay(signalAddress, delayedAddress, frames, from * sampleRate, to * sampleRate);
    return delayedAddress;
  }
}
