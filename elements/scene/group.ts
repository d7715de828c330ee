import { define } from '../base/meep-element.ts';
import { AcousticElement } from './acoustic-element.ts';

/** A transform, and acoustic attributes for what is inside. */
export class MeepGroup extends AcousticElement {
  protected acousticsChanged(): void {
    this.worldNode.acoustics = this.acousticOverrides;
  }
}

define('meep-group', MeepGroup);

declare global {
  interface HTMLElementTagNameMap {
    'meep-group': MeepGroup;
  }
}
