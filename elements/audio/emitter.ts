import type { Propagation } from '../../engine/acoustics/propagation.ts';
import { clipOf } from '../../engine/audio/events/description.ts';
import { messageOf } from '../../engine/core/errors.ts';
import type { Emitter, EmitterState } from '../../engine/runtime/sound/emitter.ts';
import { DEFAULT_SOUND } from '../../engine/runtime/sound/settings.ts';
import { Soundscape } from '../../engine/runtime/sound/soundscape.ts';
import { absoluteUrl, time, volume, type Converter } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { quote } from '../base/problems.ts';
import { SoundElement } from './sound-element.ts';
import { soundEngine, type SoundEngine } from './sound-engine.ts';
import { sources, splitUrls } from './sound-values.ts';

/** In seconds, for `stop()` and for removal. */
const STOP_FADE = 0.3;

/**
 * A sound with a place.
 *
 * @fires {Event} play - It has been started or resumed.
 * @fires {Event} pause - It has been paused.
 * @fires {Event} ended - It has run out. A loop, a stop and a removal never fire it.
 */
export class AudioEmitter extends SoundElement {
  private emitter: Emitter | null = null;
  /** Calls made before the engine had loaded, in order. They are given `null` if it never comes to that. */
  private readonly waiting: ((emitter: Emitter | null) => void)[] = [];
  private loading: Promise<void> | null = null;
  private leaving = false;

  /** `dormant` wants to play but has no voice: it is loading, locked, held, out of range or outranked. */
  get state(): EmitterState {
    return this.emitter?.state ?? 'idle';
  }

  /** In seconds; NaN until the clip has loaded. */
  get duration(): number {
    return this.emitter?.playback.duration ?? NaN;
  }

  /** Seconds into the clip. Setting it seeks. */
  get currentTime(): number {
    return this.emitter?.playback.position ?? 0;
  }
  set currentTime(value: number) {
    const position = this.argument('currentTime', time, value);
    if (position === undefined) return;
    if (this.active) this.command((emitter) => emitter?.playback.seek(position));
    else this.waiting.splice(0, 1, (emitter) => emitter?.playback.seek(position));
  }

  /** How it reaches the listener now; `null` until it has loaded, and when it is not `spatial`. */
  get propagation(): Propagation | null {
    return this.emitter?.propagation ?? null;
  }

  /** Starts or resumes it, and never overlaps. Rejects if it is not in the page or has no playable `src`. */
  play(): Promise<void> {
    const played = new Promise<void>((resolve, reject) =>
      this.command((emitter) => {
        if (emitter) resolve(emitter.play());
        else reject(new DOMException('<audio-emitter> play(): it is not in the page.', 'InvalidStateError'));
      }),
    );
    // A file that fails has been reported once already.
    if (this.active && this.src) played.catch(() => {});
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

  /** Once another file has loaded, fades it in as this one fades out. It is the sound until `src` is next set. */
  crossfadeTo(sound: string, seconds = STOP_FADE): Promise<void> {
    const written = this.argument('crossfadeTo() sound', sources, sound);
    const over = this.argument('crossfadeTo() seconds', time, seconds);
    return new Promise((resolve) => {
      if (!written || over === undefined) resolve();
      else this.command((emitter) => resolve(emitter?.playback.crossfadeTo(clipOf(this.urlsOf(written)), over)));
    });
  }

  override disconnectedCallback(): void {
    this.leaving = true;
    super.disconnectedCallback();
    this.leaving = false;
  }

  protected override valueChanged(property: string): void {
    super.valueChanged(property);
    if (property === 'src') this.load();
    else if (property in DEFAULT_SOUND) this.emitter?.configure(this.settings);
  }

  protected override placementChanged(): void {
    super.placementChanged();
    // It keeps its scene until it has another, or has faded out.
    if (this.leaving || !this.active) return;
    this.emitter?.configure(this.settings);
    this.emitter?.moveTo(Soundscape.of(this.scene), this.inHud);
    if (!this.emitter) this.open();
    else if (this.loading) void this.scene?.loading.track(this.loading);
  }

  protected override activated(): void {
    this.open();
  }

  protected override released(): void {
    this.emitter?.dispose(STOP_FADE);
    this.emitter = this.loading = null;
    this.runWaiting();
  }

  /** Makes the engine's emitter: at once if it can, or else when the engine has come and a lazy scene has woken. */
  private open(): void {
    const { scene } = this;
    const asleep = scene && !scene.loading.hasStarted && !this.inHud && !this.waiting.length;
    if (soundEngine.current && !asleep) return this.create(soundEngine.current);
    const opened = Promise.resolve(asleep && scene.loading.started)
      .then(() => soundEngine.load())
      .then(
        (engine) => this.create(engine),
        (error: unknown) => {
          this.fail(`could not load the sound engine: ${messageOf(error)}.`);
          this.runWaiting();
        },
      );
    void scene?.loading.track(opened);
  }

  private create({ Emitter }: SoundEngine): void {
    if (this.emitter || !this.active) return;
    const scape = Soundscape.of(this.scene);
    this.emitter = new Emitter({
      node: this.node,
      scape,
      settings: this.settings,
      // Later, as on <audio>, so that a listener never runs in the middle of the engine's work.
      announce: (type) => queueMicrotask(() => this.dispatchEvent(new Event(type))),
      report: (error) => this.fail(`${error.message}.`),
      warn: (message) => this.warn(`${message}.`),
    });
    this.emitter.moveTo(scape, this.inHud);
    this.load();
    this.runWaiting();
  }

  private load(): void {
    if (!this.emitter) return;
    const arrived = this.src ? this.scene?.loading.countFile() : null;
    const loading = this.emitter.load(this.src ? clipOf(this.urlsOf(this.src)) : null).then(() => {
      arrived?.();
      if (this.loading === loading) this.loading = null;
    });
    this.loading = loading;
    void this.scene?.loading.track(loading);
  }

  private command(action: (emitter: Emitter | null) => void): void {
    if (this.emitter || !this.active) return action(this.emitter);
    if (this.waiting.push(action) === 1) this.open();
  }

  private runWaiting(): void {
    for (const action of this.waiting.splice(0)) action(this.emitter);
  }

  private urlsOf(written: string): string[] {
    return splitUrls(written).map((url) => absoluteUrl(url, this));
  }

  private argument<T>(name: string, converter: Converter<T>, value: unknown): T | undefined {
    const parsed = converter.parse(value, { element: this, attribute: name });
    if (parsed === undefined) this.fail(`${quote(name, value)}: expected ${converter.expected}.`);
    return parsed;
  }
}

define('audio-emitter', AudioEmitter);

declare global {
  interface HTMLElementTagNameMap {
    'audio-emitter': AudioEmitter;
  }
}
