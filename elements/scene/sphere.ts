import type { Shape } from '../../engine/world/shape.ts';
import { attribute } from '../base/attribute.ts';
import { amount } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { ShapeElement } from './shape-element.ts';

/** A sphere, centred on its position. */
export class MeepSphere extends ShapeElement {
  /** In metres. */
  @attribute(amount, 0.5) radius!: number;

  /** @internal */
  shape(): Shape {
    return { kind: 'sphere', radius: this.radius };
  }
}

define('meep-sphere', MeepSphere);

declare global {
  interface HTMLElementTagNameMap {
    'meep-sphere': MeepSphere;
  }
}
