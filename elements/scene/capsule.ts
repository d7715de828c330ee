import type { Shape } from '../../engine/world/shape.ts';
import { attribute } from '../base/attribute.ts';
import { amount } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { ShapeElement } from './shape-element.ts';

/** A capsule along Y, centred on its position. */
export class MeepCapsule extends ShapeElement {
  /** In metres. */
  @attribute(amount, 0.5) radius!: number;
  /** In metres, caps included. Under twice the radius, it is a sphere. */
  @attribute(amount, 2) height!: number;

  /** @internal */
  shape(): Shape {
    return { kind: 'capsule', radius: this.radius, height: this.height };
  }
}

define('meep-capsule', MeepCapsule);

declare global {
  interface HTMLElementTagNameMap {
    'meep-capsule': MeepCapsule;
  }
}
