// A background's colour is drawn into the colour buffer as radiance, so that glass can tint and refract it. What reads
// that buffer takes `alpha * radiance` off again, and is left with the light of the things in front.
import type { Vec3 } from '../../../../core/vec3.ts';
import type { LookColor } from '../../../look.ts';
import type { ColorBuffer } from '../color-buffer.ts';

export interface Background {
  readonly color: LookColor;
  /** What stands in for it, before exposure. */
  readonly radiance: Vec3;
}

/** A little more is taken off than was drawn, so that a half float's rounding leaves nothing behind. */
export const ROUNDING_MARGIN = 1.002;

/** That of the picture in each colour buffer, unless it shows the sky. */
export const backgrounds = new WeakMap<ColorBuffer, Background>();
