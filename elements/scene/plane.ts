import type { Shape } from '../../engine/world/shape.ts';
import { attribute } from '../base/attribute.ts';
import { parseNumbers, type Converter } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { ShapeElement } from './shape-element.ts';

const planeSize: Converter<[number, number]> = {
  expected: 'one or two numbers of at least 0, for X and Z',
  parse(value) {
    const numbers = parseNumbers(value, { min: 0 });
    return numbers?.length === 1 || numbers?.length === 2 ? [numbers[0], numbers[1] ?? numbers[0]] : undefined;
  },
};

/** A sheet in XZ that faces up, and is seen from both sides. */
export class MeepPlane extends ShapeElement {
  static override doubleSided = true;

  /** Metres along X and Z. */
  @attribute(planeSize, [1, 1]) size!: [number, number];

  /** @internal */
  shape(): Shape {
    return { kind: 'plane', size: this.size };
  }
}

define('meep-plane', MeepPlane);

declare global {
  interface HTMLElementTagNameMap {
    'meep-plane': MeepPlane;
  }
}
