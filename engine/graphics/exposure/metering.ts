import { clamp } from '../../core/scalar.ts';

/** The brightness of each sample of a picture, in any order. Black ones are left out. */
export interface Reading {
  readonly surfaces: number[];
  readonly sky: number[];
}

/** What the lit half of the surfaces comes out at. */
const KEY = 0.45;
/** All but the brightest twentieth of the surfaces comes out under this, where tone mapping still shows shading. */
const HIGHLIGHT = 1.5;
const HIGHLIGHT_RANK = 0.95;
/** The sky may burn out through a window, but not once it fills this much of the picture. */
const OPEN_SKY = 0.25;
/** Like an eye, it gives up in the dark, where it would only show rounding. */
const MOST_EXPOSURE = 2 ** 14;
const LEAST_EXPOSURE = 2 ** -50;

function exposureOf(levels: number[]): number {
  const sorted = Float32Array.from(levels).sort();
  const top = Math.floor(sorted.length * HIGHLIGHT_RANK);
  const lit = sorted.subarray(sorted.length >> 1, top + 1);
  const logMean = Math.exp(lit.reduce((sum, level) => sum + Math.log(level), 0) / lit.length);
  return Math.min(KEY / logMean, HIGHLIGHT / sorted[top]);
}

/** The exposure that suits a picture. Surfaces decide it, so that a small model is right against any sky. */
export function meteredExposure({ surfaces, sky }: Reading): number {
  const showsSky = sky.length > OPEN_SKY * (sky.length + surfaces.length);
  const most = showsSky ? (exposureOf(sky) * HIGHLIGHT) / KEY : MOST_EXPOSURE;
  const exposure = surfaces.length ? Math.min(exposureOf(surfaces), most) : showsSky ? exposureOf(sky) : 1;
  return clamp(exposure, LEAST_EXPOSURE, MOST_EXPOSURE);
}
