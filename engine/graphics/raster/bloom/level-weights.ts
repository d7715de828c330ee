import { clamp } from '../../../core/scalar.ts';

/** The glow has the same light in each octave between these two widths, given in octaves of the picture's height. */
const [NARROWEST, WIDEST] = [-8, -3];

/** Each level's share of the glow, finest first. The first level's texels are two pixels wide. */
export function levelWeights(height: number): number[] {
  const shareUpTo = (level: number): number =>
    clamp((level + 1.5 - Math.log2(height) - NARROWEST) / (WIDEST - NARROWEST), 0, 1);
  const weights = [shareUpTo(0)];
  for (let level = 1; shareUpTo(level - 1) < 1; level++) weights.push(shareUpTo(level) - shareUpTo(level - 1));
  return weights;
}
