import { define } from '../base/meep-element.ts';
import { PartElement } from './part-element.ts';
import type { PartFields } from './sound-tags.ts';

/** Plays its children one after another, with no gap. */
export class AudioSequence extends PartElement {
  /** @internal */
  get partFields(): PartFields {
    return { type: 'sequence' };
  }
}

define('audio-sequence', AudioSequence);

declare global {
  interface HTMLElementTagNameMap {
    'audio-sequence': AudioSequence;
  }
}
