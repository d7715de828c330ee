import { lerp } from '../core/scalar.ts';
import type { Clip } from './clip.ts';
import type { VoiceMix } from './commands.ts';
import type { MixerLink } from './mixer-link.ts';

/** For pauses, seeks and changes of voice: too short to be heard as a fade, and too long to click. In seconds. */
export const QUICK_FADE = 0.04;

/**
 * A clip on its way from start to end, with or without a voice. It keeps the time itself, so that a voice can be taken
 * away and later given back at the right place and gain.
 */
export class Track {
  private link: MixerLink | null = null;
  private voice: number | null = null;
  /** At `time`, it was `offset` seconds into the clip. With no `mix`, it stands still. */
  private clock: { offset: number; time: number; mix: VoiceMix | null } = { offset: 0, time: 0, mix: null };
  private fader = { from: 1, to: 1, time: 0, seconds: 0 };

  constructor(private readonly onEnded: () => void) {}

  get voiced(): boolean {
    return this.voice !== null;
  }

  /** Seconds into the clip. */
  get position(): number {
    const { offset, time, mix } = this.clock;
    if (!mix) return offset;
    const position = offset + (this.now - time) * mix.pitch;
    if (!mix.loop || position < mix.loop[1]) return position;
    const [start, end] = mix.loop;
    return start + ((position - start) % (end - start));
  }

  /** Where the fader is heading. */
  get fadeTarget(): number {
    return this.fader.to;
  }

  private get now(): number {
    return this.link?.time ?? 0;
  }

  private get gain(): number {
    const { from, to, time, seconds } = this.fader;
    return this.now >= time + seconds ? to : lerp(from, to, (this.now - time) / seconds);
  }

  /** Lets time run, heard or not. */
  run(link: MixerLink, clip: Clip, mix: VoiceMix, heard: boolean): void {
    // A fade that was asked for before there was a clock begins now.
    if (!this.link) this.fader.time = link.time;
    const offset = Math.min(this.position, clip.duration);
    this.link = link;
    this.clock = { offset, time: link.time, mix };
    if (!heard) return this.silence(QUICK_FADE);
    if (this.voice !== null) return link.send({ type: 'mix', voice: this.voice, mix });
    this.voice = link.start(clip, { offset, fader: this.gain, mix }, () => {
      this.voice = null;
      this.onEnded();
    });
    const { to, time, seconds } = this.fader;
    if (this.now < time + seconds)
      link.send({ type: 'fade', voice: this.voice, to, seconds: time + seconds - this.now });
  }

  /** Fades out, and stands still at a position. */
  halt(fade: number, offset = this.position): void {
    this.clock = { offset, time: 0, mix: null };
    this.silence(fade);
  }

  /** From the present gain. */
  fadeTo(to: number, seconds: number): void {
    this.fader = { from: this.gain, to, time: this.now, seconds };
    if (this.voice !== null) this.link?.send({ type: 'fade', voice: this.voice, to, seconds });
  }

  private silence(fade: number): void {
    if (this.voice !== null) this.link?.stop(this.voice, fade);
    this.voice = null;
  }
}
