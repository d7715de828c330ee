import type { Curve } from '../../engine/core/curve.ts';
import { attribute } from '../base/attribute.ts';
import { amount, text } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import type { Described } from './describe.ts';
import type { HeldFiles } from './hold-files.ts';
import { SoundElement } from './sound-element.ts';
import type { SoundEngine } from './sound-engine.ts';
import type { ChildFields } from './sound-tags.ts';
import { curve } from './sound-values.ts';

/** A named sound for others to share. It keeps its files loaded; those who play it report the ones that fail. */
export class AudioEvent extends SoundElement {
  /** In `<audio-random>`: its share of the picks. */
  @attribute(amount, 1) weight!: number;
  /** In `<audio-switch>`: the value that picks it. */
  @attribute(text, null) case!: string | null;
  /** In `<audio-blend>`: its volume over the parameter. */
  @attribute(curve, null) curve!: Curve | null;

  private files: HeldFiles | null = null;

  /** @internal */
  override get childFields(): ChildFields {
    return this;
  }

  protected override valueChanged(property: string): void {
    super.valueChanged(property);
    this.link.changed();
  }

  protected soundChanged(engine: SoundEngine, described: Described, _sourceSet: boolean, asked: boolean): void {
    const before = this.files;
    this.files = engine.holdFiles(
      described,
      engine.settingsOf(described, {}, this.hasPlace).spatial,
      asked ? null : before,
    );
    before?.release();
    if (this.files && this.files !== before) this.awaitFiles(this.files.settled);
  }

  protected override released(): void {
    super.released();
    this.files?.release();
    this.files = null;
  }
}

define('audio-event', AudioEvent);

declare global {
  interface HTMLElementTagNameMap {
    'audio-event': AudioEvent;
  }
}
