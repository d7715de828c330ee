import code from './full-tone-mapping.wgsl';
import type { PassFrame } from './pass.ts';
import { gradientOf } from './sky.ts';
import { gainOf, outputPass } from './tone-mapping.ts';

/** A sky of the kit's own is in no unit, so a meter that closes down for real lamps must not turn it black. */
function skyLiftOf({ look, exposure }: PassFrame): number {
  const lifts = exposure.metered && gradientOf(look.sky) && look.skyIntensity > 0;
  return lifts ? Math.min(1, 1 / look.skyIntensity) - exposure.value : 0;
}

/** Takes the place of the plain tone mapping, for AgX or a metered exposure. */
export const fullToneMappingPass = outputPass(code, (frame) => [gainOf(frame), skyLiftOf(frame)]);
