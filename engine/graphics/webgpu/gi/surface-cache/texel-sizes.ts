import type { Vec3 } from '../../../../core/vec3.ts';
import type { Falloff } from '../../sdf/falloff.ts';
import type { Body } from '../../../../world/body.ts';
import type { CardSubject } from './card-set.ts';

/** However far off a subject is, it keeps this many texels along its longest side. */
const LEAST_TEXELS = 2;

/**
 * The sides of a body's texels, in the subject's units: about a voxel, and in a full atlas, more with distance. They
 * are powers of two, so that copies of about one size share their cards.
 */
export function texelSizes(body: Body, { box, scale }: CardSubject, falloff: Falloff): Vec3 | null {
  const { matrix } = body.node;
  const metres = [0, 1, 2].map(
    (axis) => scale[axis] * Math.hypot(matrix[4 * axis], matrix[4 * axis + 1], matrix[4 * axis + 2]),
  );
  const extents = metres.map((unit, axis) => Math.abs(unit) * (box[axis + 3] - box[axis]));
  const longest = Math.max(...extents);
  if (!(longest > 0 && longest < Infinity)) return null;
  const growth = falloff.limited ? falloff.growthAt(falloff.distanceOf(body.bounds)) : 1;
  const side = Math.min(falloff.voxel * growth, longest / LEAST_TEXELS);
  // A flattened axis has one texel, however short.
  const widest = 2 * Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
  return metres.map((unit) => 2 ** Math.round(Math.log2(Math.min(side / Math.abs(unit), widest * 2 ** 10)))) as Vec3;
}
