import type { Vec3 } from '../../engine/core/vec3.ts';
import type { Shape } from '../../engine/world/shape.ts';
import { attribute } from '../base/attribute.ts';
import { boxSize } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { ShapeElement } from './shape-element.ts';

/** A box, centred on its position. */
export class MeepBox extends ShapeElement {
  /** Width, height and depth, in metres. */
  @attribute(boxSize, [1, 1, 1]) size!: Vec3;

  /** @internal */
  shape(): Shape {
    return { kind: 'box', size: this.size };
  }
}

define('meep-box', MeepBox);

declare global {
  interface HTMLElementTagNameMap {
    'meep-box': MeepBox;
  }
}
