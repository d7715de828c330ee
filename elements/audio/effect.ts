import { DEFAULT_EFFECT, EFFECT_RANGES, EFFECT_TYPES, type Effect } from '../../engine/audio/mixer/bus-layout.ts';
import { attribute } from '../base/attribute.ts';
import { keyword, number, time, volume, type Converter } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { BusPart } from './bus.ts';

const delay: Converter<number> = {
  expected: `${time.expected}, up to ${EFFECT_RANGES.time.max}s`,
  parse(value, context) {
    const seconds = time.parse(value, context) ?? Infinity;
    return seconds <= EFFECT_RANGES.time.max ? seconds : undefined;
  },
};

/** An effect on the bus that it is in. A bus's effects apply in order, before its volume. */
export class AudioEffect extends BusPart implements Effect {
  /** What it does. `eq` is a bell. */
  @attribute(keyword(EFFECT_TYPES), DEFAULT_EFFECT.type) type!: Effect['type'];
  /** In hertz: a filter's corner, or the middle of a bell. */
  @attribute(number(EFFECT_RANGES.frequency), DEFAULT_EFFECT.frequency) frequency!: number;
  /** A filter's resonance, or how narrow a bell is. */
  @attribute(number(EFFECT_RANGES.q), DEFAULT_EFFECT.q) q!: number;
  /** A volume: that at the middle of a bell, of a compressor's output, or of a delay's first echo. */
  @attribute(volume, DEFAULT_EFFECT.gain) gain!: number;
  /** The volume above which a compressor acts. */
  @attribute(volume, DEFAULT_EFFECT.threshold) threshold!: number;
  /** How many decibels over the threshold a compressor turns into one. */
  @attribute(number(EFFECT_RANGES.ratio), DEFAULT_EFFECT.ratio) ratio!: number;
  /** The time from one echo to the next. */
  @attribute(delay, DEFAULT_EFFECT.time) time!: number;
  /** Each echo's volume, as a share of the one before. */
  @attribute(number(EFFECT_RANGES.feedback), DEFAULT_EFFECT.feedback) feedback!: number;
}

define('audio-effect', AudioEffect);

declare global {
  interface HTMLElementTagNameMap {
    'audio-effect': AudioEffect;
  }
}
