import { define } from '../base/meep-element.ts';
import { PartElement } from './part-element.ts';

/** Plays its children one after another, with no gap. */
export class AudioSequence extends PartElement {}

define('audio-sequence', AudioSequence);

declare global {
  interface HTMLElementTagNameMap {
    'audio-sequence': AudioSequence;
  }
}
