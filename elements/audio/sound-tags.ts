// What the lazy code reads of the tags that describe a sound. It knows them by these shapes and not by their classes,
// which are what fetch it.
import type { Jitter, SoundDescription } from '../../engine/audio/events/description.ts';
import type { Curve } from '../../engine/core/curve.ts';
import type { MeepElement } from '../base/meep-element.ts';
import type { SoundValue } from './sound-values.ts';

export type Overrides = Partial<Omit<SoundDescription, 'root' | 'version'>>;

/** What a container reads of each of its children. */
export interface ChildFields {
  readonly weight: number;
  readonly case: string | null;
  readonly curve: Curve | null;
}

/** What only one type of clip or container has. */
export type PartFields =
  | { readonly type: 'clip'; readonly src: string | null; readonly loopStart: number; readonly loopEnd: number }
  | { readonly type: 'sequence' }
  | { readonly type: 'random'; readonly volumeJitter: number | Jitter; readonly pitchJitter: number | Jitter }
  | { readonly type: 'blend' | 'switch'; readonly parameter: string };

/** A clip or a container. */
export interface PartTag extends MeepElement, ChildFields {
  readonly sound: SoundValue | null;
  readonly volume: number;
  readonly pitch: number;
  readonly loop: boolean;
  readonly partFields: PartFields;
}

/** An event, an emitter or a trigger. */
export interface WholeSoundTag extends MeepElement, Overrides {
  readonly src: string | null;
  readonly sound: SoundValue | null;
  /** It is null for a tag that cannot be part of another sound. */
  readonly childFields: ChildFields | null;
}

export type SoundTag = PartTag | WholeSoundTag;
