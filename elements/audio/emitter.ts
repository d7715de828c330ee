import type { Propagation } from '../../engine/acoustics/propagation.ts';
import type { ParameterValue } from '../../engine/audio/events/description.ts';
import { messageOf } from '../../engine/core/errors.ts';
import type { Emitter, EmitterState } from '../../engine/audio/playback/emitter.ts';
import { DEFAULT_SOUND, STOP_FADE } from '../../engine/audio/playback/settings.ts';
import { Soundscape } from '../../engine/audio/playback/soundscape.ts';
import { attribute } from '../base/attribute.ts';
import { flag, time, volume, type Converter } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import type { Described } from './describe.ts';
import type { SoundEngine } from './sound-engine.ts';
import { argument } from './sound-handle.ts';
import { parameter, type SoundValue } from './sound-values.ts';
import { SoundingElement } from './sounding-element.ts';

/**
 * A sound with a place.
 *
 * @fires {Event} play - It has been started or resumed.
 * @fires {Event} pause - It has been paused.
 * @fires {Event} ended - It has run out. A loop, a stop and a removal never fire it.
 */
export class AudioEmitter extends SoundingElement {
  /** Plays as soon as it can, and again whenever `src` or `sound` is set. */
  @attribute(flag, DEFAULT_SOUND.autoplay) autoplay!: boolean;

  private emitter: Emitter | null = null;
  /** The calls made before the engine had loaded, in order. They are given `null` if it never loads. */
  private readonly waiting: ((emitter: Emitter | null) => void)[] = [];
  private readonly parameters = new Map<string, ParameterValue | null>();
  /** The clips and containers that the tags last gave, as JSON. */
  private loadedRoot = '';
  /** The sound that `crossfadeTo` brought, which plays in place of the tags' own. */
  private crossed: Described | null = null;

  /** `dormant` is a virtual voice, which wants to play but is loading, locked, held, out of range or outranked. */
  get state(): EmitterState {
    this.refresh();
    return this.emitter?.state ?? 'idle';
  }

  /** Its length in seconds. It is NaN until it has loaded, and for a sound that has no one length. */
  get duration(): number {
    this.refresh();
    return this.emitter?.playback.duration ?? NaN;
  }

  /** Seconds into the sound. Setting it seeks. */
  get currentTime(): number {
    return this.emitter?.playback.position ?? 0;
  }
  set currentTime(value: number | string) {
    const position = this.argument('currentTime', time, value);
    if (position === undefined) return;
    if (this.active) this.command((emitter) => emitter?.playback.seek(position));
    else this.waiting.splice(0, 1, (emitter) => emitter?.playback.seek(position));
  }

  /** How it reaches the listener now; `null` until it has loaded, and when it is not `spatial`. */
  get propagation(): Propagation | null {
    this.refresh();
    return this.emitter?.propagation ?? null;
  }

  /** Starts or resumes it, and never overlaps. Rejects if it is not in the page or has no playable sound. */
  play(): Promise<void> {
    const played = new Promise<void>((resolve, reject) =>
      this.command((emitter) => {
        if (emitter) resolve(emitter.play());
        else if (this.active)
          reject(new DOMException('<audio-emitter> play(): it could not be loaded.', 'NotSupportedError'));
        else reject(new DOMException('<audio-emitter> play(): it is not in the page.', 'InvalidStateError'));
      }),
    );
    // A file that fails has been reported once already.
    if (this.active && (this.src || this.sound || this.firstElementChild)) played.catch(() => {});
    return played;
  }

  /** Fades out quickly, and keeps its place. */
  pause(): void {
    this.command((emitter) => emitter?.playback.pause());
  }

  /** Fades out over `fade` seconds, and goes back to the start. */
  stop({ fade = STOP_FADE }: { fade?: number } = {}): void {
    const seconds = this.argument('stop() fade', time, fade) ?? STOP_FADE;
    this.command((emitter) => emitter?.playback.stop(seconds));
  }

  /** Takes a factor on its volume from where it is now to a new value. Stopping or ending puts it back to 1. */
  fadeTo(factor: number, seconds = STOP_FADE): void {
    const to = this.argument('fadeTo() factor', volume, factor);
    const over = this.argument('fadeTo() seconds', time, seconds);
    if (to !== undefined && over !== undefined) this.command((emitter) => emitter?.playback.track.fadeTo(to, over));
  }

  /** Once another sound has loaded, fades it in as this one fades out. It stays until `src` or `sound` is next set. */
  crossfadeTo(sound: string | URL | SoundValue, seconds = STOP_FADE): Promise<void> {
    const over = this.argument('crossfadeTo() seconds', time, seconds);
    return new Promise((resolve) => {
      if (over === undefined) resolve();
      else
        this.command((emitter) =>
          resolve(emitter && this.engine ? this.cross(this.engine, emitter, sound, over) : undefined),
        );
    });
  }

  /** Sets a parameter for this emitter alone. `null` goes back to the page's value. */
  setParameter(name: string, value: ParameterValue | null): void {
    const parsed = this.argument(`setParameter() ${name}`, parameter, value);
    if (parsed === undefined) return;
    this.parameters.set(name, parsed);
    this.emitter?.setParameter(name, parsed);
  }

  protected soundChanged(engine: SoundEngine, described: Described, sourceSet: boolean, asked: boolean): void {
    const root = JSON.stringify(described.root);
    const edited = root !== this.loadedRoot || (asked && !this.crossed && this.emitter?.playback.tree?.failed === true);
    this.loadedRoot = root;
    if (sourceSet || edited) this.crossed = null;
    const settings = engine.settingsOf(
      this.crossed ? engine.withSettingsOf(this, this.crossed) : described,
      this,
      this.hasPlace,
    );
    const scape = Soundscape.of(this.scene);
    const emitter = (this.emitter ??= new engine.Emitter({
      node: this.worldNode,
      scape,
      settings,
      // The event waits for a microtask, so that a listener never runs in the middle of the engine's work.
      announce: (type) => queueMicrotask(() => this.dispatchEvent(new Event(type))),
      report: (error) => this.fail(`${error.message}.`),
      warn: (message) => this.warn(`${message}.`),
    }));
    emitter.configure(settings);
    emitter.moveTo(scape, this.inHud);
    if (!sourceSet && !edited) return;
    const loading = sourceSet ? emitter.load(described.root) : engine.revise(emitter, described.root);
    for (const [name, value] of this.parameters) emitter.setParameter(name, value);
    if (described.root) this.awaitFiles(loading);
  }

  protected override opened(): void {
    for (const action of this.waiting.splice(0)) action(this.emitter);
  }

  protected override released(): void {
    super.released();
    this.emitter?.dispose(STOP_FADE);
    this.emitter = null;
    this.opened();
  }

  private async cross(engine: SoundEngine, emitter: Emitter, sound: unknown, seconds: number): Promise<void> {
    let next;
    try {
      next = engine.describeArgument(sound, this);
    } catch (error) {
      return this.fail(`crossfadeTo(): ${messageOf(error)}.`);
    }
    const { playback } = emitter;
    const before = playback.tree;
    const isLive = !engine.SoundRuntime.rendering;
    if (next.root)
      await playback.crossfadeTo(
        next.root,
        seconds,
        engine.settingsOf(engine.withSettingsOf(this, next), this, this.hasPlace),
      );
    if (playback.tree !== before && isLive) this.crossed = next;
  }

  private command(action: (emitter: Emitter | null) => void): void {
    this.refresh();
    if (this.engine || !this.active) return action(this.emitter);
    if (this.waiting.push(action) === 1) this.open();
  }

  private argument<T>(name: string, converter: Converter<T>, value: unknown): T | undefined {
    return argument({ from: this, tell: (_, problem) => this.fail(problem) }, name, converter, value);
  }
}

define('audio-emitter', AudioEmitter);

declare global {
  interface HTMLElementTagNameMap {
    'audio-emitter': AudioEmitter;
  }
}
