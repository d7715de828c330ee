import type { Signal } from '../core/signal.ts';
import { busTree } from './bus-tree.ts';
import type { Clip } from './clip.ts';
import { EFFECTS_BUS, type Batch, type BusPlan, type Command } from './commands.ts';
import type { MixerLoad, MixerReport, Samples, StartCommand, VoiceMix } from './commands.ts';
import { copyMix, MIX_STRIDE, packMix } from './packed-mix.ts';

export type StartOptions = Pick<StartCommand, 'offset' | 'fader' | 'mix' | 'at' | 'after'>;

/** A scene's default `voices`. The room doubles whenever a batch needs more. */
const INITIAL_MIXES = 64;

/** The page's end of a mixer, live or offline: it numbers voices, sends each clip once, and batches commands. */
export abstract class MixerLink {
  load: MixerLoad = { voices: 0, clips: 0 };
  /** Fires in a microtask after `busRevision` has risen. */
  readonly busesChanged: Signal = busTree.namesChanged;

  private readonly sentClips = new Map<Clip, { id: number; stopListening: () => void }>();
  private readonly endings = new Map<number, () => void>();
  private readonly batch = {
    time: 0,
    commands: [] as Command[],
    mixes: new Float64Array(INITIAL_MIXES * MIX_STRIDE),
    mixCount: 0,
  };
  private sentBuses: readonly BusPlan[] | null = null;
  private lastId = 0;

  /** The mixer's clock, in seconds. */
  abstract get time(): number;

  /** Whether that clock is running, so that a voice started now would be heard. */
  abstract get running(): boolean;

  /** Rises when a bus appears or goes, after which `busId` may answer differently. */
  get busRevision(): number {
    return busTree.revision;
  }

  hasBus(name: string): boolean {
    return busTree.idOf(name) !== undefined;
  }

  /** That of `effects` for a name that no bus has. */
  busId(name: string): number {
    return busTree.idOf(name) ?? EFFECTS_BUS;
  }

  /** The peak amplitude that a bus has put out in the last 25 to 50 ms. */
  busLevel(name: string): number {
    const id = busTree.idOf(name);
    return id === undefined ? 0 : this.levelOf(id);
  }

  /** Returns the new voice. `onEnded` is called if it reaches the end of the clip before it is stopped. */
  start(clip: Clip, options: StartOptions, onEnded?: () => void): number {
    if (!clip.loaded) throw new Error('A clip must have loaded before it is started.');
    const voice = ++this.lastId;
    const command: StartCommand = { type: 'start', voice, clip: 0, ...options, mix: copyMix(options.mix) };
    if (clip.samples) this.send({ ...command, clip: this.idOf(clip, clip.samples) });
    else this.startStream(clip, command);
    if (onEnded) this.endings.set(voice, onEnded);
    return voice;
  }

  /** Changes a voice at the next `flush`, which the caller must see to. It allocates nothing and keeps no object. */
  mix(voice: number, mix: VoiceMix): void {
    const { batch } = this;
    const at = batch.mixCount++ * MIX_STRIDE;
    if (at === batch.mixes.length) {
      const larger = new Float64Array(2 * at);
      larger.set(batch.mixes);
      batch.mixes = larger;
    }
    packMix(batch.mixes, at, voice, mix);
  }

  /** Fades a voice out for good. */
  stop(voice: number, seconds: number): void {
    this.endings.delete(voice);
    this.send({ type: 'stop', voice, seconds });
  }

  /** Queues a command until the next `flush`, which follows by itself once the present task's work is done. */
  send(command: Command): void {
    if (this.batch.commands.push(command) === 1) queueMicrotask(() => this.flush());
  }

  /** Hands the mixer all that is queued, and the page's buses if they have changed. */
  flush(): void {
    const { batch } = this;
    const buses = busTree.plans;
    if (buses !== this.sentBuses) batch.commands.unshift({ type: 'buses', buses: (this.sentBuses = buses) });
    if (!batch.commands.length && !batch.mixCount) return;
    // Reading a live clock allocates. Mixes alone keep the last time, which has passed, and so are obeyed at once.
    if (batch.commands.length) batch.time = this.time;
    this.deliver(batch);
    batch.commands.length = batch.mixCount = 0;
  }

  /** The batch is used again, so it must be obeyed or copied at once. */
  protected abstract deliver(batch: Batch): void;

  protected abstract levelOf(bus: number): number;

  protected abstract startStream(clip: Clip, command: StartCommand): void;

  protected receive({ ended, voices, clips }: MixerReport): void {
    this.load = { voices, clips };
    for (const voice of ended) {
      this.endings.get(voice)?.();
      this.endings.delete(voice);
    }
  }

  protected forgetClips(): void {
    for (const clip of this.sentClips.keys()) this.forget(clip);
  }

  private idOf(clip: Clip, samples: Samples): number {
    let sent = this.sentClips.get(clip);
    if (!sent) {
      sent = { id: ++this.lastId, stopListening: clip.freed.listen(() => this.forget(clip)) };
      this.sentClips.set(clip, sent);
      this.send({ type: 'add-clip', clip: sent.id, samples });
    }
    return sent.id;
  }

  private forget(clip: Clip): void {
    const sent = this.sentClips.get(clip);
    if (!sent) return;
    sent.stopListening();
    this.sentClips.delete(clip);
    this.send({ type: 'remove-clip', clip: sent.id });
  }
}
