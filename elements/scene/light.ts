import type { Vec3 } from '../../engine/core/vec3.ts';
import { DEFAULT_LIGHT, Light, LIGHT_TYPES, type LightType } from '../../engine/world/light.ts';
import { attribute } from '../base/attribute.ts';
import { color, radiance, type Color } from '../base/color.ts';
import { amount, angle, direction, either, flag, keyword, reach } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { PlacedElement } from '../base/placed-element.ts';

const LIGHT_PROPERTIES = ['type', 'color', 'intensity', 'direction', 'range', 'angle', 'radius', 'shadows'];

/** A spot fades over the outer part of its cone. */
const FULL_SHARE_OF_CONE = DEFAULT_LIGHT.innerAngle / DEFAULT_LIGHT.angle;

const metresOrAngle = either(amount, angle({ min: 0 }));

/** A sun, a lamp or a spot. */
export class MeepLight extends PlacedElement {
  /** A sun (`directional`), a lamp that shines all around (`point`), or a cone (`spot`). */
  @attribute(keyword(LIGHT_TYPES), DEFAULT_LIGHT.type) type!: LightType;
  /** The colour of its light. */
  @attribute(color, [1, 1, 1]) color!: Color;
  /** A white Lambert surface facing a point light shows `intensity / (π d²)`, and facing a sun `intensity / π`. */
  @attribute(amount, DEFAULT_LIGHT.intensity) intensity!: number;
  /** The way its light travels, in its parent's space. Left out, or with `look-at`, it shines along its own -Z. */
  @attribute(direction, null) direction!: Vec3 | null;
  /** Metres at which a point or spot light has faded to nothing. */
  @attribute(reach, DEFAULT_LIGHT.range) range!: number;
  /** The angle from a spot's axis to its edge. */
  @attribute(angle({ above: 0, max: 90 }), DEFAULT_LIGHT.angle) angle!: number;
  /** The source's size, which softens shadows with distance: metres, or for a sun an angle of up to 45 degrees. */
  @attribute(metresOrAngle, DEFAULT_LIGHT.radius) radius!: number;
  /** Whether bodies block its light. */
  @attribute(flag, DEFAULT_LIGHT.shadows) shadows!: boolean;

  readonly #light = new Light(this.worldNode);

  protected override valueChanged(property: string): void {
    if (!LIGHT_PROPERTIES.includes(property)) return super.valueChanged(property);
    const { type, intensity, direction, range, angle, radius, shadows } = this;
    const innerAngle = angle * FULL_SHARE_OF_CONE;
    this.#light.settings = {
      type,
      color: radiance(this.color),
      intensity,
      direction,
      range,
      angle,
      innerAngle,
      radius,
      shadows,
    };
  }
}

define('meep-light', MeepLight);

declare global {
  interface HTMLElementTagNameMap {
    'meep-light': MeepLight;
  }
}
