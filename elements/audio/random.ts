import type { Jitter } from '../../engine/audio/events/description.ts';
import { attribute } from '../base/attribute.ts';
import { define } from '../base/meep-element.ts';
import { PartElement } from './part-element.ts';
import type { PartFields } from './sound-tags.ts';
import { jitter } from './sound-values.ts';

/** Plays one of its children, by `weight`, and never the same twice running. */
export class AudioRandom extends PartElement {
  /**
   * Varies each play's volume by plus or minus a share, or decibels with `dB`, which read back as the least and the
   * greatest factor.
   */
  @attribute(jitter('dB', 10 ** (1 / 20)), 0) volumeJitter!: number | Jitter;
  /**
   * Varies each play's pitch by plus or minus a share, or semitones with `st`, which read back as the least and the
   * greatest factor.
   */
  @attribute(jitter('st', 2 ** (1 / 12)), 0) pitchJitter!: number | Jitter;

  /** @internal */
  get partFields(): PartFields {
    return { type: 'random', volumeJitter: this.volumeJitter, pitchJitter: this.pitchJitter };
  }
}

define('audio-random', AudioRandom);

declare global {
  interface HTMLElementTagNameMap {
    'audio-random': AudioRandom;
  }
}
