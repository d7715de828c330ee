import type { FadingVoice } from '../events/voicing.ts';
import type { MixerLink } from '../mixer/mixer-link.ts';
import { QUICK_FADE } from '../events/track.ts';
import type { Playback } from './playback.ts';

interface Tail {
  readonly playback: Playback;
  readonly link: MixerLink;
  readonly voices: readonly FadingVoice[];
  /** On the mixer's clock. */
  endsAt: number;
}

/** Voices that are fading out for good. Until they are gone, volumes and quicker stops still reach them. */
export class Tails {
  private tails: Tail[] = [];

  get size(): number {
    return this.tails.length;
  }

  /** When the next of them will have gone. */
  get due(): number {
    return this.tails.reduce((first, { endsAt }) => Math.min(first, endsAt), Infinity);
  }

  add(playback: Playback, voices: readonly FadingVoice[], link: MixerLink, seconds: number): void {
    this.tails.push({ playback, link, voices, endsAt: link.time + seconds });
  }

  has(playback: Playback): boolean {
    return this.tails.some((tail) => tail.playback === playback);
  }

  /** Has those of one playback gone within some seconds. */
  hasten(playback: Playback, seconds: number): void {
    for (const tail of this.tails) {
      const { link, voices, endsAt } = tail;
      if (tail.playback !== playback || endsAt <= link.time + seconds) continue;
      tail.endsAt = link.time + seconds;
      for (const { voice } of voices) link.stop(voice, seconds);
    }
  }

  /** `volume` is the scene's. */
  update(volume: number, isHeld: (playback: Playback) => boolean): void {
    this.tails = this.tails.filter(({ link, endsAt }) => endsAt > link.time);
    for (const { playback, link, voices } of this.tails) {
      const { source, settings } = playback;
      const level = source.shown ? volume * settings.volume * source.gain : 0;
      if (isHeld(playback)) this.hasten(playback, QUICK_FADE);
      for (const { voice, gain, mix } of voices) {
        if (mix.volume !== level * gain) link.mix(voice, Object.assign(mix, { volume: level * gain }));
      }
    }
  }
}
