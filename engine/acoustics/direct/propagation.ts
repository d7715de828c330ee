import type { Bands } from '../../core/bands.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import type { RayScene } from '../../rays/ray-scene.ts';
import { directivityGain } from './directivity.ts';
import { Spread, type Reach } from './rolloff.ts';
import { transmissionBetween, type TransmissionQuery } from './transmission.ts';

/** How a sound reaches an ear. */
export interface Propagation {
  /** The strongest way: the straight line, through walls if need be; around them; from room to room; or none. */
  route: 'direct' | 'pathed' | 'portal' | 'none';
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
export class Path {
  route: Propagation['route'] = 'direct';
  /** Amplitudes, with every loss included. */
  readonly gains: Bands = [NaN, NaN, NaN];
  readonly transmission: Bands = [NaN, NaN, NaN];
  distance = NaN;
  readonly direction: Vec3 = [NaN, NaN, NaN];
}

export interface PathQuery extends TransmissionQuery {
  readonly reach: Reach;
  readonly directivity: number;
  /** The unit vector that the source faces along. */
  readonly facing: Vec3Like;
  /** From `airAbsorption`. */
  readonly air: Readonly<Bands>;
}

const spread = new Spread();

/** The straight line. With no rays, nothing stands in it; nor out of range, unless `thorough`. It allocates nothing. */
export function directPath(rays: RayScene | null, query: PathQuery, out: Path, thorough = false): Path {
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
  out.distance = spread.distance = distance;
  spread.over(query.reach);
  if (rays && (thorough || spread.gain > 0)) transmissionBetween(rays, query, transmission);
  const gain = spread.gain * directivityGain(directivity, cosine);
  for (let band = 0; band < 3; band++)
    gains[band] = gain * Math.sqrt(transmission[band] * Math.exp(-air[band] * distance));
  return out;
}

export const propagationOf = ({ route, gains, transmission, distance, direction }: Path): Propagation => ({
  route: transmission.some(Boolean) ? route : 'none',
  transmission: [...transmission],
  level: gains[1],
  distance,
  direction: [...direction],
});
