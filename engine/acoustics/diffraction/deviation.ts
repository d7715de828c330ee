import type { Bands } from '../../core/bands.ts';
import { clamp, RADIANS_PER_DEGREE } from '../../core/scalar.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';

/**
 * The decibels that diffraction takes in a right angle. It is less than a lone edge takes, since indoors the walls
 * reflect sound around a corner too. Being in proportion to the angle, the loss is the same whether a bend is made at
 * one point or at several.
 */
const RIGHT_ANGLE_LOSS: Readonly<Bands> = [3, 8, 15];

/** In metres. Two points this close are on one corner, and the direction between them means nothing. */
const SAME_CORNER = 0.1;

/** The amplitude that diffraction leaves in a band after a deviation of so many radians. */
export const deviationGain = (deviation: number, band: number): number =>
  10 ** ((-RIGHT_ANGLE_LOSS[band] / 20) * (deviation / (90 * RADIANS_PER_DEGREE)));

/** The sum of the angles through which a chain turns, in radians. */
export function deviationOf(chain: readonly Vec3Like[]): number {
  let deviation = 0;
  let heading: Vec3 | null = null;
  for (let i = 1; i < chain.length; i++) {
    const atEnd = i === 1 || i === chain.length - 1;
    if (vec3.distance(chain[i - 1], chain[i]) <= (atEnd ? 0 : SAME_CORNER)) continue;
    const next = vec3.towards([0, 0, 0], chain[i - 1], chain[i]);
    if (heading) deviation += Math.acos(clamp(vec3.dot(heading, next), -1, 1));
    heading = next;
  }
  return deviation;
}
