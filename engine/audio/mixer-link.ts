import type { Clip } from './clip.ts';
import type { Batch, Command, MixerLoad, MixerReport, StartCommand } from './commands.ts';

/** The page's end of a mixer, live or offline: it numbers voices, sends each clip once, and batches commands. */
export abstract class MixerLink {
  load: MixerLoad = { voices: 0, clips: 0 };

  private readonly sentClips = new Map<Clip, { id: number; stopListening: () => void }>();
  private readonly endings = new Map<number, () => void>();
  private commands: Command[] = [];
  private lastId = 0;

  /** The mixer's clock, in seconds. */
  abstract get time(): number;

  /** Whether that clock is running, so that a voice started now would be heard. */
  abstract get running(): boolean;

  /** Returns the new voice. `onEnded` is called if it reaches the end of the clip before it is stopped. */
  start(clip: Clip, options: Pick<StartCommand, 'offset' | 'fader' | 'mix'>, onEnded?: () => void): number {
    const { samples } = clip;
    if (!samples) throw new Error('A clip must have loaded before it is started.');
    let sent = this.sentClips.get(clip);
    if (!sent) {
      sent = { id: ++this.lastId, stopListening: clip.freed.listen(() => this.forget(clip)) };
      this.sentClips.set(clip, sent);
      this.send({ type: 'add-clip', clip: sent.id, samples });
    }
    const voice = ++this.lastId;
    this.send({ type: 'start', voice, clip: sent.id, ...options });
    if (onEnded) this.endings.set(voice, onEnded);
    return voice;
  }

  /** Fades a voice out for good. */
  stop(voice: number, seconds: number): void {
    this.endings.delete(voice);
    this.send({ type: 'stop', voice, seconds });
  }

  /** Queues a command until the next `flush`, which follows by itself once the present task's work is done. */
  send(command: Command): void {
    if (this.commands.push(command) === 1) queueMicrotask(() => this.flush());
  }

  protected flush(): void {
    if (!this.commands.length) return;
    this.deliver({ time: this.time, commands: this.commands });
    this.commands = [];
  }

  protected abstract deliver(batch: Batch): void;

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

  private forget(clip: Clip): void {
    const sent = this.sentClips.get(clip);
    if (!sent) return;
    sent.stopListening();
    this.sentClips.delete(clip);
    this.send({ type: 'remove-clip', clip: sent.id });
  }
}
