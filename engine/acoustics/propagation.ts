import type { Bands } from '../core/bands.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3, Vec3Like } from '../core/vec3.ts';
import type { RayScene } from '../rays/ray-scene.ts';
import { directivityGain } from './directivity.ts';
import { distanceGain, type Reach } from './rolloff.ts';
import { transmissionBetween, type TransmissionQuery } from './transmission.ts';

/** How a sound reaches an ear. */
export interface Propagation {
  /** The strongest way: the straight line, through walls if need be, or none when they let nothing by. */
  route: 'direct' | 'none';
  /** The energy by band that obstacles let through; 1 in the open. */
  transmission: Bands;
  /** The mid-band amplitude, with walls, distance, air and directivity included. */
  level: number;
  /** The length of the way, in metres. */
  distance: number;
  /** The unit vector from the ear to where the sound arrives from; zero when it is at the ear. */
  direction: Vec3;
}

/** One way from a sound to an ear, in world space. */
export interface Path {
  /** Amplitudes, with every loss included. */
  readonly gains: Bands;
  readonly transmission: Bands;
  readonly distance: number;
  readonly direction: Vec3;
}

export interface PathQuery extends TransmissionQuery {
  readonly reach: Reach;
  readonly directivity: number;
  /** The unit vector that the source faces along. */
  readonly facing: Vec3Like;
  /** From `airAbsorption`. */
  readonly air: Readonly<Bands>;
}

/** The straight line. With no rays, nothing stands in it. */
export function directPath(rays: RayScene | null, query: PathQuery): Path {
  const direction = vec3.subtract([0, 0, 0], query.source, query.ear);
  const distance = vec3.length(direction);
  vec3.normalize(direction, direction);
  const transmission: Bands = [1, 1, 1];
  if (rays) transmissionBetween(rays, query, transmission);
  const cosine = distance > 0 ? -vec3.dot(direction, query.facing) : 1;
  const spread = distanceGain(query.reach, distance) * directivityGain(query.directivity, cosine);
  const gains: Bands = [0, 0, 0];
  for (let band = 0; band < 3; band++)
    gains[band] = spread * Math.sqrt(transmission[band] * Math.exp(-query.air[band] * distance));
  return { gains, transmission, distance, direction };
}

export const propagationOf = ({ gains, transmission, distance, direction }: Path): Propagation => ({
  route: transmission.some(Boolean) ? 'direct' : 'none',
  transmission,
  level: gains[1],
  distance,
  direction,
});
