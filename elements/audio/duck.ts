import { DEFAULT_DUCK, type Duck } from '../../engine/audio/mixer/bus-layout.ts';
import { attribute } from '../base/attribute.ts';
import { text, time, volume } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { BusPart } from './bus.ts';

/** Turns down the bus that it is in while another bus sounds. */
export class AudioDuck extends BusPart implements Duck {
  /** The name of the bus that it makes room for. */
  @attribute(text, '') by!: string;
  /** The volume that remains. */
  @attribute(volume, DEFAULT_DUCK.amount) amount!: number;
  /** The time that it takes to go down. */
  @attribute(time, DEFAULT_DUCK.attack) attack!: number;
  /** The time that it takes to come back. */
  @attribute(time, DEFAULT_DUCK.release) release!: number;
}

define('audio-duck', AudioDuck);

declare global {
  interface HTMLElementTagNameMap {
    'audio-duck': AudioDuck;
  }
}
