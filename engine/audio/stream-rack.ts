import { clamp } from '../core/scalar.ts';
import { MAX_STREAMS, type VoiceMix } from './commands.ts';
import type { MixerContext } from './context.ts';
import { mediaFailure, type Stream } from './stream.ts';

/** The rates that Chromium's media elements take; it throws on others. */
const MIN_RATE = 0.0625;
const MAX_RATE = 16;

export interface StreamListener {
  ended(): void;
  failed(cause: string): void;
}

/** A media element that feeds one of the worklet's inputs. It is kept, since a context never lets go of one. */
export class Deck {
  /** Null while it is free. */
  voice: number | null = null;

  private readonly element = new Audio();
  private listener: StreamListener | null = null;
  private release: (() => void) | null = null;
  private duration = 0;
  private loopStart = 0;
  /** `Infinity` when it does not loop. */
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
    element.onerror = () => this.listener?.failed(mediaFailure(element));
    element.ontimeupdate = () => this.watchLoop();
    context.createMediaElementSource(element).connect(mixer, 0, input);
  }

  load(voice: number, stream: Stream, offset: number, mix: VoiceMix, listener: StreamListener): void {
    this.voice = voice;
    this.listener = listener;
    this.release = stream.hold();
    this.duration = stream.duration;
    this.element.src = stream.url;
    this.element.currentTime = offset;
    this.setMix(mix);
  }

  play(): void {
    const { element, listener } = this;
    element.play().catch((error: unknown) => {
      // Other refusals come of being unloaded, or are told by the element's `error` event.
      if (error instanceof DOMException && error.name === 'NotAllowedError')
        document.addEventListener('click', () => listener === this.listener && this.play(), {
          once: true,
          capture: true,
        });
    });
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
    this.release?.();
    this.voice = this.listener = this.release = null;
    this.element.removeAttribute('src');
    this.element.load();
  }

  /** `timeupdate` comes only four times a second, so a timer takes it the rest of the way. */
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

  /** Null when all are in use. */
  freeDeck(): Deck | null {
    const { decks } = this;
    const free = this.deckOf(null);
    if (free || decks.length === MAX_STREAMS) return free;
    decks.push(new Deck(this.context, this.mixer, decks.length));
    return decks[decks.length - 1];
  }

  deckOf(voice: number | null): Deck | null {
    for (let i = 0; i < this.decks.length; i++) if (this.decks[i].voice === voice) return this.decks[i];
    return null;
  }
}
