import { Clip } from '../../audio/clip.ts';
import type { Arrival } from '../../audio/commands.ts';
import type { MixerLink } from '../../audio/mixer-link.ts';
import { QUICK_FADE, Track } from '../../audio/track.ts';
import type { WorldNode } from '../../world/node.ts';
import { LivePath } from './live-path.ts';
import type { SoundSettings } from './settings.ts';

export type PlaybackEvent = 'play' | 'pause' | 'ended';

/** What a playback needs of its emitter. */
export interface Source {
  readonly node: WorldNode;
  readonly settings: SoundSettings;
  /** It plays on while its scene is paused or off screen. */
  readonly neverHeld: boolean;
  announce(event: PlaybackEvent): void;
  report(error: Error): void;
}

/** What a playback needs of its stage. */
export interface Venue {
  /** Returns false when a limit on instances refuses it. */
  admit(playback: Playback): boolean;
  dismiss(playback: Playback): void;
  /** Asks for an update. */
  wake(): void;
  /** Offline, time waits for this. */
  waitFor(work: Promise<unknown>): void;
}

/** One emitter as one mixer plays it. Live and offline each have their own, so neither disturbs the other. */
export class Playback {
  intent: 'idle' | 'playing' | 'paused' = 'idle';
  /** Its mix must be sent again. */
  stale = true;
  /** When it was last asked to play, on the clock of `performance.now()`. */
  askedAt = 0;
  clip: Clip | null = null;
  path = new LivePath();
  readonly track = new Track(() => {
    this.stop(0);
    this.source.announce('ended');
  });

  private nextClip: Clip | null = null;

  constructor(
    readonly source: Source,
    private venue: Venue,
  ) {}

  /** Whether it must compete for a voice. All other sounds get one. */
  get managed(): boolean {
    return this.source.settings.spatial && this.source.settings.loop;
  }

  /** Its amplitude at the ear, in its strongest band. */
  get loudness(): number {
    const { settings, node } = this.source;
    return node.shown ? settings.volume * (settings.spatial ? this.path.strength : 1) : 0;
  }

  get position(): number {
    return Math.min(this.track.position, this.clip?.duration || Infinity);
  }

  /** Returns whether it has begun or resumed. */
  play(): boolean {
    if (this.intent === 'playing' || !this.clip || this.clip.error || !this.venue.admit(this)) return false;
    this.intent = 'playing';
    this.askedAt = performance.now();
    this.path = new LivePath();
    this.changed();
    return true;
  }

  pause(): void {
    if (this.intent !== 'playing') return;
    this.leave('paused', QUICK_FADE);
    this.source.announce('pause');
  }

  stop(fade: number): void {
    this.leave('idle', fade, 0);
    this.track.fadeTo(1, 0);
    this.nextClip?.release();
    this.nextClip = null;
  }

  seek(position: number): void {
    this.track.halt(QUICK_FADE, position);
    this.changed();
  }

  /** Stops, and takes over the caller's hold on another clip. */
  setClip(clip: Clip | null): void {
    if (this.clip || this.nextClip) this.stop(QUICK_FADE);
    this.clip?.release();
    this.clip = clip;
    if (!clip || clip.samples) return;
    const loaded = clip.settled.then(() => {
      if (this.clip !== clip) return;
      if (clip.error) this.stop(0);
      else this.changed();
    });
    this.venue.waitFor(loaded);
  }

  /** The present sound plays on until the next has loaded, and for good if that fails. */
  crossfadeTo(urls: readonly string[], seconds: number): Promise<void> {
    const clip = Clip.acquire(urls);
    this.nextClip?.release();
    this.nextClip = clip;
    const crossed = clip.settled.then(() => {
      if (this.nextClip !== clip) return;
      this.nextClip = null;
      if (clip.error) {
        clip.release();
        return this.source.report(clip.error);
      }
      const { fadeTarget } = this.track;
      this.track.halt(seconds, 0);
      this.track.fadeTo(0, 0);
      this.track.fadeTo(fadeTarget, seconds);
      this.clip?.release();
      this.clip = clip;
      if (this.play()) this.source.announce('play');
      this.changed();
    });
    this.venue.waitFor(crossed);
    return crossed;
  }

  /** Its voice, if it has one, goes with it. */
  moveTo(venue: Venue): void {
    if (venue === this.venue) return;
    this.venue.dismiss(this);
    this.venue = venue;
    if (this.intent === 'playing' && !venue.admit(this)) this.stop(QUICK_FADE);
  }

  /** Its place or its settings have changed. */
  changed(): void {
    this.stale = this.path.stale = true;
    if (this.intent === 'playing') this.venue.wake();
  }

  /** Lets its time run, heard or not. `volume` is the scene's. */
  run(link: MixerLink, heard: boolean, volume: number, arrival: Arrival | null): void {
    const { clip, source } = this;
    if (!clip) return;
    const { pitch, panning, loop, loopStart, loopEnd } = source.settings;
    // As in Web Audio, loop points that enclose nothing stand for the whole clip.
    const end = Math.min(loopEnd || Infinity, clip.duration);
    const span = loopStart < end ? ([loopStart, end] as const) : ([0, clip.duration] as const);
    const level = source.node.shown ? volume * source.settings.volume : 0;
    this.track.run(link, clip, { volume: level, pitch, loop: loop ? span : null, panning, arrival }, heard);
    this.stale = false;
  }

  /** Fades out and keeps its place, still wanting to play. */
  hold(): void {
    this.track.halt(QUICK_FADE);
    this.stale = true;
  }

  private leave(intent: 'idle' | 'paused', fade: number, position?: number): void {
    this.intent = intent;
    this.track.halt(fade, position);
    this.venue.dismiss(this);
  }
}
