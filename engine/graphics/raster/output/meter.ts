import type { Reading } from '../../exposure/metering.ts';
import type { Background } from './stand-in.ts';

/** A picture is metered at so many points across and down. */
export const GRID = [64, 48];

/** What a meter makes of texels of the colour buffer. */
export function readingOf(texels: Float32Array, preExposure: number, background?: Background): Reading {
  const reading: Reading = { surfaces: [], sky: [] };
  for (let at = 0; at < texels.length; at += 4) {
    const shows = texels[at + 3];
    // A background's colour is the same at any exposure, so it has no say.
    if (background && shows > 0.5) continue;
    const channel = (i: number): number => texels[at + i] / preExposure - shows * (background?.radiance[i] ?? 0);
    // The brightest channel counts, since that is the one that burns out.
    const level = Math.max(channel(0), channel(1), channel(2));
    if (level > 0) (shows > 0.5 ? reading.sky : reading.surfaces).push(level);
  }
  return reading;
}
