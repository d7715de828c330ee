import type { RayScene } from '../../rays/ray-scene.ts';
import type { PathQuery, PathSum } from '../propagation.ts';
import { directivityGain } from './directivity.ts';
import { DistanceGain } from './rolloff.ts';
import { transmissionBetween } from './transmission.ts';

const rolloff = new DistanceGain();

/**
 * Solves a source that has only its direct path, as all do in a scene with no acoustic tag. It allocates nothing.
 * Occlusion is not traced without `rays`, nor for a source that is out of range, unless `thorough`.
 */
export function solveDirectOnly(rays: RayScene | null, query: PathQuery, out: PathSum, thorough = false): PathSum {
  const { source, ear, facing, directivity, air } = query;
  const { direction, transmission, gains } = out;
  for (let axis = 0; axis < 3; axis++) direction[axis] = source[axis] - ear[axis];
  const distance = Math.sqrt(direction[0] ** 2 + direction[1] ** 2 + direction[2] ** 2);
  let cosine = distance > 0 ? 0 : 1;
  for (let axis = 0; axis < 3; axis++) {
    direction[axis] /= distance || 1;
    cosine -= direction[axis] * facing[axis];
    transmission[axis] = 1;
  }
  out.distance = rolloff.distance = distance;
  rolloff.evaluate(query.distanceModel);
  if (rays && (thorough || rolloff.gain > 0)) transmissionBetween(rays, query, transmission);
  const gain = rolloff.gain * directivityGain(directivity, cosine);
  for (let band = 0; band < 3; band++)
    gains[band] = gain * Math.sqrt(transmission[band] * Math.exp(-air[band] * distance));
  return out;
}
