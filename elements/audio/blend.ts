import { attribute } from '../base/attribute.ts';
import { text } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { PartElement } from './part-element.ts';
import type { PartFields } from './sound-tags.ts';

/** Plays all its children at once, each as loud as its `curve` says for the parameter. */
export class AudioBlend extends PartElement {
  /** The name of the parameter that it follows. */
  @attribute(text, '') parameter!: string;

  /** @internal */
  get partFields(): PartFields {
    return { type: 'blend', parameter: this.parameter };
  }
}

define('audio-blend', AudioBlend);

declare global {
  interface HTMLElementTagNameMap {
    'audio-blend': AudioBlend;
  }
}
