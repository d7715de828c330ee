import type { RasterFrame } from '../raster-frame.ts';
import { gradientOf } from '../sky/sky-uniforms.ts';

/** A sky of the kit's own is in no unit, so a meter that closes down for real lamps must not turn it black. */
export function skyLiftOf({ look, exposure }: RasterFrame): number {
  const lifts = exposure.metered && gradientOf(look.sky) && look.skyIntensity > 0;
  return lifts ? Math.min(1, 1 / look.skyIntensity) - exposure.value : 0;
}
