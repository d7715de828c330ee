import { clamp } from '../../core/scalar.ts';
import { IDLE_SECONDS, STALLED, StallWatch } from '../../core/stall-watch.ts';
import { MAX_STREAMS } from './commands.ts';
import type { VoiceMix } from './voice-mix.ts';
import type { MixerContext } from './context.ts';
import { mediaFailure, type Stream } from '../clips/stream.ts';

/** The rates that Chromium's media elements take; it throws on others. */
const MIN_RATE = 0.0625;
const MAX_RATE = 16;

export interface StreamListener {
  ended(): void;
  /** `silence` is how many seconds it has been silent for already. */
  failed(cause: string, silence: number): void;
  /** The browser has begun or ceased to refuse it until a gesture. */
  refused(refused: boolean): void;
}

/** A media element that feeds one of the worklet's inputs. It is kept, since a context never lets go of one. */
export class Deck {
  /** The voice that it plays for, or null while it is free. */
  voice: number | null = null;

  private readonly element = new Audio();
  private refused = false;
  private watch: StallWatch | null = null;
  private listener: StreamListener | null = null;
  private release: (() => void) | null = null;
  private duration = 0;
  private loopStart = 0;
  /** It is `Infinity` when the stream does not loop. */
  private loopEnd = Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    context: MixerContext,
    mixer: AudioNode,
    readonly input: number,
  ) {
    const { element } = this;
    // Without it, a file from another origin would play as silence.
    element.crossOrigin = 'anonymous';
    element.preservesPitch = false;
    element.preload = 'auto';
    element.onended = () => (this.loopEnd < Infinity ? this.rewind() : this.listener?.ended());
    element.onerror = () => this.fail(mediaFailure(element), 0);
    element.onprogress = () => this.watch?.moved();
    element.onplay = () => this.setRefused(false);
    element.ontimeupdate = () => this.watchLoop();
    context.createMediaElementSource(element).connect(mixer, 0, input);
  }

  load(voice: number, stream: Stream, offset: number, mix: VoiceMix, listener: StreamListener): void {
    this.voice = voice;
    this.listener = listener;
    this.release = stream.hold();
    this.duration = stream.duration;
    const { element } = this;
    const isStarved = (): boolean => !element.paused && element.readyState < element.HAVE_FUTURE_DATA;
    this.watch = new StallWatch(stream.url, () => this.fail(STALLED, IDLE_SECONDS), isStarved);
    element.src = stream.url;
    element.currentTime = offset;
    this.setMix(mix);
  }

  play(): void {
    const { element, listener } = this;
    element.play().catch((error: unknown) => {
      // Other refusals come of being unloaded, or are told by the element's `error` event.
      const isRefusal = error instanceof DOMException && error.name === 'NotAllowedError';
      if (isRefusal && listener === this.listener) this.setRefused(true);
    });
  }

  retryIfRefused(): void {
    if (this.refused) this.play();
  }

  setMix({ pitch, loop }: VoiceMix): void {
    const { element } = this;
    const rate = clamp(pitch, MIN_RATE, MAX_RATE);
    if (element.playbackRate !== rate) element.playbackRate = element.defaultPlaybackRate = rate;
    this.loopStart = loop ? loop[0] : 0;
    this.loopEnd = loop ? loop[1] : Infinity;
    element.loop = loop !== null && this.loopStart === 0 && this.loopEnd >= this.duration;
  }

  unload(): void {
    clearTimeout(this.timer);
    this.watch?.end();
    this.setRefused(false);
    this.release?.();
    this.voice = this.listener = this.release = this.watch = null;
    this.element.removeAttribute('src');
    this.element.load();
  }

  private fail(cause: string, silence: number): void {
    this.watch?.end();
    this.listener?.failed(cause, silence);
  }

  private setRefused(refused: boolean): void {
    if (refused !== this.refused) this.listener?.refused((this.refused = refused));
  }

  /** `timeupdate` comes only four times a second, so a timer waits for the exact end of the loop. */
  private watchLoop(): void {
    clearTimeout(this.timer);
    const { currentTime, playbackRate, paused } = this.element;
    if (paused || this.loopEnd >= this.duration) return;
    if (currentTime >= this.loopEnd) this.rewind();
    else this.timer = setTimeout(() => this.watchLoop(), (1000 * (this.loopEnd - currentTime)) / playbackRate);
  }

  private rewind(): void {
    this.element.currentTime = this.loopStart;
    this.play();
  }
}

/** The live mixer's media elements, made as they are needed. */
export class StreamRack {
  private readonly decks: Deck[] = [];

  constructor(
    private readonly context: MixerContext,
    private readonly mixer: AudioNode,
  ) {}

  /** Returns null when all are in use. */
  freeDeck(): Deck | null {
    const { decks } = this;
    const free = this.deckOf(null);
    if (free || decks.length === MAX_STREAMS) return free;
    decks.push(new Deck(this.context, this.mixer, decks.length));
    return decks[decks.length - 1];
  }

  /** Call it in a gesture's own task: on iOS each element needs one. */
  retryRefused(): void {
    for (const deck of this.decks) deck.retryIfRefused();
  }

  deckOf(voice: number | null): Deck | null {
    for (let i = 0; i < this.decks.length; i++) if (this.decks[i].voice === voice) return this.decks[i];
    return null;
  }
}
