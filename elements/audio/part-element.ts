import type { Curve } from '../../engine/core/curve.ts';
import { attribute } from '../base/attribute.ts';
import { amount, flag, text, volume } from '../base/converters.ts';
import { MeepElement } from '../base/meep-element.ts';
import { SoundLink } from './sound-link.ts';
import type { PartFields } from './sound-tags.ts';
import { curve, pitch, sound, type SoundValue } from './sound-values.ts';

/**
 * A clip or a container.
 *
 * @group Part of a sound
 */
export abstract class PartElement extends MeepElement {
  /** Another sound. A clip stands for it, and a container has it as its first child. */
  @attribute(sound, null) sound!: SoundValue | null;
  /** Multiplies with the volumes of the containers, the tag and the bus above it. */
  @attribute(volume, 1) volume!: number;
  /** The rate at which it plays, or semitones with `st`. */
  @attribute(pitch, 1) pitch!: number;
  /** A clip repeats; a container plays again when it ends, choosing anew. */
  @attribute(flag, false) loop!: boolean;
  /** In `<audio-random>`: its share of the picks. */
  @attribute(amount, 1) weight!: number;
  /** In `<audio-switch>`: the value that picks it. With none, it plays when no other matches. */
  @attribute<string | null, PartElement>(text, (part) => part.when) case!: string | null;
  /** Another name for `case`. */
  @attribute(text, null) when!: string | null;
  /** In `<audio-blend>`: its volume over the parameter. */
  @attribute(curve, null) curve!: Curve | null;

  /** @internal */
  readonly link: SoundLink = new SoundLink(this);

  /** @internal */
  abstract get partFields(): PartFields;

  protected valueChanged(property: string): void {
    if (property === 'sound') this.link.follow(this.sound);
    if (property === 'src') SoundLink.sourcesSet++;
    this.link.changed();
  }

  protected override placementChanged(): void {
    this.link.placed();
  }
}
