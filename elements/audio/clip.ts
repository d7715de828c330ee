import { attribute } from '../base/attribute.ts';
import { time } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { PartElement } from './part-element.ts';
import type { PartFields } from './sound-tags.ts';
import { sources } from './sound-values.ts';

/** One file of a sound. */
export class AudioClip extends PartElement {
  /** A sound file, or the same sound in several formats, with commas. */
  @attribute(sources, null) src!: string | null;
  /** Where in the clip a loop starts again. */
  @attribute(time, 0) loopStart!: number;
  /** Where in the clip a loop turns back. 0 is the end of the clip. */
  @attribute(time, 0) loopEnd!: number;

  /** @internal */
  get partFields(): PartFields {
    return { type: 'clip', src: this.src, loopStart: this.loopStart, loopEnd: this.loopEnd };
  }
}

define('audio-clip', AudioClip);

declare global {
  interface HTMLElementTagNameMap {
    'audio-clip': AudioClip;
  }
}
