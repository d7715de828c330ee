import type { RayHit } from './ray-hit.ts';

/** The back of a one-sided face is not drawn, nor is the inside of a shape. */
export const isCulled = ({ body, part, front }: RayHit): boolean => !front && !body.materialOf(part).doubleSided;

/**
 * How much of a surface is there at a hit, by glTF's alpha modes. `paintedAlpha` reads the colour map and the vertices,
 * and `opacity` stands in for the material's own.
 */
export function presenceAt(
  hit: RayHit,
  paintedAlpha: (hit: RayHit) => number,
  opacity = hit.body.materialOf(hit.part).opacity,
): number {
  const { alphaMode, alphaCutoff } = hit.body.materialOf(hit.part);
  if (alphaMode === 'opaque') return 1;
  const alpha = opacity * paintedAlpha(hit);
  // Interpolation can leave an alpha of 1 just under a cutoff of 1.
  return alphaMode === 'mask' ? Number(alpha + 1e-6 >= alphaCutoff) : alpha;
}
