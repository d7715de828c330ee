// A background's colour is drawn into the colour buffer as radiance, so that glass can tint and refract it. What reads
// that buffer takes `alpha * radiance` off again, and is left with the light of the things in front.
import type { Vec3 } from '../../../core/vec3.ts';
import type { LookColor } from '../../look.ts';
import type { RasterFrame } from '../raster-frame.ts';

export interface Background {
  readonly color: LookColor;
  /** What stands in for it, before exposure. */
  readonly radiance: Vec3;
}

/** A little more is taken off than was drawn, so that a half float's rounding leaves nothing behind. */
export const ROUNDING_MARGIN = 1.002;

/** That of the picture in each colour buffer, unless it shows the sky. */
export const backgrounds = new WeakMap<RasterFrame['color'], Background>();

export function standIn({ look, exposure }: RasterFrame): Background {
  const color = look.background as LookColor;
  const [red, green, blue, opacity = 1] = color;
  // A meter sees the stand-in through tinted glass, and would close down for ever if that grew brighter in answer.
  const gain = 1 / Math.max(exposure.value || 1, exposure.metered ? 1 : 2 ** -60);
  // The page behind is unknown, and white is what shows a tint.
  const radiance = [red, green, blue].map((channel) => (1 + (Math.min(channel, 1) - 1) * opacity) * gain) as Vec3;
  return { color, radiance };
}
