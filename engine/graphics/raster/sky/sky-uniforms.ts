import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { Gradient, Panorama } from '../../../world/panorama.ts';
import type { Look, Sky } from '../../look.ts';
import { FRAME } from '../frame.ts';

const DAYLIGHT: Gradient = [
  [0.66, 0.79, 1.02],
  [0.77, 0.78, 0.8],
  [0.41, 0.45, 0.51],
];

/** A gradient is brighter on one side by this share, or walls that meet in the shade would merge. */
export const GLOW = 0.327;
/** That side, in radians about Y from +Z. */
export const GLOW_HEADING = 1.162;

/** The gradient that a sky shows, if it is neither a colour nor a bare panorama. */
export const gradientOf = (sky: Sky): Gradient | undefined => (sky ? (sky as Panorama).backdrop : DAYLIGHT);

export const panoramaOf = (sky: Sky): Panorama | null => (sky && 'data' in sky ? sky : null);

/** `scale` is what a panorama was multiplied by as it was stored. */
export function writeSky(frame: Float32Array, { sky, skyIntensity, skyRotation = 0 }: Look, scale: number): void {
  frame[FRAME.skyIntensity] = skyIntensity / scale;
  frame[FRAME.skyTurn] = (skyRotation / 360) % 1;
  const gradient = gradientOf(sky);
  const heading = GLOW_HEADING + (skyRotation * Math.PI) / 180;
  frame.set(vec3.scale([0, 0, 0], [Math.sin(heading), 0, Math.cos(heading)], gradient ? GLOW : 0), FRAME.skyGlow);
  [FRAME.skyZenith, FRAME.skyHorizon, FRAME.skyGround].forEach((at, part) => {
    const color = gradient?.[part] ?? (panoramaOf(sky) ? [0, 0, 0] : (sky as Vec3));
    frame.set(vec3.scale([0, 0, 0], color, skyIntensity), at);
  });
}
