import { attribute } from '../base/attribute.ts';
import { text } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { PartElement } from './part-element.ts';
import type { PartFields } from './sound-tags.ts';

/** Plays the child whose `case` matches the parameter. */
export class AudioSwitch extends PartElement {
  /** The name of the parameter that it follows. */
  @attribute(text, '') parameter!: string;

  /** @internal */
  get partFields(): PartFields {
    return { type: 'switch', parameter: this.parameter };
  }
}

define('audio-switch', AudioSwitch);

declare global {
  interface HTMLElementTagNameMap {
    'audio-switch': AudioSwitch;
  }
}
