import type { BusPlan } from '../commands.ts';
import type { FilterBank } from '../../spatializer/filter-bank.ts';
import { BLOCK } from '../../dsp/kernel.ts';
import { EffectChain } from './effect-chain.ts';
import type { Limiter } from './limiter.ts';
import type { Stereo } from './processor.ts';
import { Ramp } from './ramp.ts';

/** A bus counts as sounding, for those that it ducks, above this level (-50 dB). */
const DUCK_THRESHOLD = 10 ** (-50 / 20);

/** A quicker change of gain would click. A bus dips for this long as it changes parent, and no duck moves faster. */
const QUICKEST_SECONDS = 0.005;

interface Ducking {
  readonly by: Strip;
  readonly attack: number;
  readonly release: number;
  /** From 0, at rest, to 1. */
  depth: number;
  /** The gain at full depth. */
  readonly floor: Ramp;
}

/** One bus in the mixer: its voices and the buses that feed it, then its effects, its gain and its meter. */
export class Strip {
  /** What has been added to it in this block, and after `process`, what it puts out. */
  readonly signal: Stereo = [new Float32Array(BLOCK), new Float32Array(BLOCK)];
  /** Only `master` has no parent. */
  parent: Strip | null = null;
  /** It moves there once it is silent. Feeding both for a while could make a cycle. */
  wantedParent: Strip | null = null;
  /** It did no work in the last block. */
  idle = true;

  private readonly effects: EffectChain;
  private readonly volume = new Ramp(1);
  /** This gain goes to 0 while the bus changes its parent. */
  private readonly connection = new Ramp(1);
  private ducks: Ducking[] = [];
  private gain = 1;
  private fed = false;
  /** The peaks of the meter's present window, and of the one before. */
  private peak = 0;
  private lastPeak = 0;

  constructor(
    readonly bank: FilterBank,
    private readonly sampleRate: number,
    private readonly limiter: Limiter | null,
  ) {
    this.effects = new EffectChain(sampleRate);
  }

  /** The peak amplitude that it has lately put out. */
  get level(): number {
    return Math.max(this.peak, this.lastPeak);
  }

  /** The gain from its input to that of `master`, effects aside. */
  get gainToMaster(): number {
    if (!this.parent) return 1;
    let { gain, parent } = this;
    for (; parent.parent; parent = parent.parent) gain *= parent.gain;
    return gain;
  }

  /** Whether it can be given another parent without a click. */
  get detached(): boolean {
    return this.idle || this.connection.value === 0;
  }

  configure({ volume, muted, effects, ducks }: BusPlan, stripOf: (id: number) => Strip): void {
    this.volume.aim(muted ? 0 : volume);
    this.effects.set(effects);
    const old = this.ducks;
    this.ducks = ducks.map(({ by: id, amount, attack, release }) => {
      const by = stripOf(id);
      const match = old.findIndex((duck) => duck.by === by);
      const { depth, floor } = match < 0 ? { depth: 0, floor: new Ramp(amount) } : old.splice(match, 1)[0];
      floor.aim(amount);
      return { by, attack, release, depth, floor };
    });
    // One that has been removed lets go at its own pace.
    for (const duck of old) {
      duck.floor.aim(1, Math.max(duck.release, QUICKEST_SECONDS));
      if (duck.depth > 0 && duck.floor.value !== 1) this.ducks.push(duck);
    }
    if (this.idle) this.settle();
  }

  /** It is no longer in the layout, and goes once its voices have left. */
  retire(): void {
    this.effects.set([]);
  }

  nextMeterWindow(): void {
    this.lastPeak = this.peak;
    this.peak = 0;
  }

  /** Mixes a block into its parent. The buses that feed it must have done so already. */
  process(frames: number): void {
    const { signal, bank, effects, limiter, volume, connection, parent } = this;
    const seconds = frames / this.sampleRate;
    const ducked = this.duck(seconds);
    if (!this.fed && !bank.busy && !effects.ringing && !limiter?.engaged) {
      if (!this.idle) this.settle();
      this.idle = true;
      this.gain = volume.value * ducked;
      return;
    }
    this.idle = this.fed = false;
    if (bank.busy) bank.drain(signal[0], signal[1], frames);
    effects.process(signal, frames);

    volume.advance(seconds);
    connection.aim(parent === this.wantedParent ? 1 : 0, QUICKEST_SECONDS);
    connection.advance(seconds);
    this.amplify(volume.value * connection.value * ducked, frames);
    limiter?.process(signal, frames);

    let { peak } = this;
    for (let side = 0; side < 2; side++) {
      const samples = signal[side];
      for (let i = 0; i < frames; i++) if (Math.abs(samples[i]) > peak) peak = Math.abs(samples[i]);
      if (!parent) continue;
      const sum = parent.signal[side];
      for (let i = 0; i < frames; i++) sum[i] += samples[i];
      samples.fill(0);
      parent.fed = true;
    }
    this.peak = peak;
  }

  private settle(): void {
    this.volume.settle();
    this.connection.aim(1);
    this.connection.settle();
    this.effects.settle();
    this.gain = this.volume.value * this.duck(0);
  }

  /** Moves the ducks on, each in a line, and returns the lowest of their gains. */
  private duck(seconds: number): number {
    let gain = 1;
    for (let i = 0; i < this.ducks.length; i++) {
      const duck = this.ducks[i];
      if (duck.by.level > DUCK_THRESHOLD)
        duck.depth = Math.min(duck.depth + seconds / Math.max(duck.attack, QUICKEST_SECONDS), 1);
      else duck.depth = Math.max(duck.depth - seconds / Math.max(duck.release, QUICKEST_SECONDS), 0);
      duck.floor.advance(seconds);
      gain = Math.min(gain, 1 + (duck.floor.value - 1) * duck.depth);
    }
    return gain;
  }

  private amplify(to: number, frames: number): void {
    const from = this.gain;
    this.gain = to;
    if (from === 1 && to === 1) return;
    const step = (to - from) / frames;
    for (let side = 0; side < 2; side++) {
      const samples = this.signal[side];
      for (let i = 0; i < frames; i++) samples[i] *= from + step * (i + 1);
    }
  }
}
