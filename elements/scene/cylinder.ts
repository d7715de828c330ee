import type { Shape } from '../../engine/world/shape.ts';
import { attribute } from '../base/attribute.ts';
import { amount } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { ShapeElement } from './shape-element.ts';

/** A closed cylinder along Y, centred on its position. */
export class MeepCylinder extends ShapeElement {
  /** In metres. */
  @attribute(amount, 0.5) radius!: number;
  /** In metres, along Y. */
  @attribute(amount, 1) height!: number;

  /** @internal */
  shape(): Shape {
    return { kind: 'cylinder', radius: this.radius, height: this.height };
  }
}

define('meep-cylinder', MeepCylinder);

declare global {
  interface HTMLElementTagNameMap {
    'meep-cylinder': MeepCylinder;
  }
}
