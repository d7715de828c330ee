import type { Bands } from '../core/bands.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import { directivityGain } from './direct/directivity.ts';
import { rolloffAt } from './direct/rolloff.ts';
import type { PathQuery } from './propagation.ts';

/** The corners of a path. Its ends are left out, so it still serves when the source and the ear have moved a little. */
export interface PathGeometry {
  readonly corners: readonly Vec3[];
  /** The corners nearest to the source and to the ear. */
  readonly first: Vec3;
  readonly last: Vec3;
  /** The length between those two, in metres. */
  readonly span: number;
  /** The sum of the angles through which it turns, in radians. */
  readonly deviation: number;
  /** The point that the ear hears it from. */
  readonly apparentSource: Vec3;
}

const heading: Vec3 = [0, 0, 0];

/**
 * One path from a source to an ear: the output of one simulator. Its amplitude is kept as two factors, because only the
 * one that obstacles decide may be smoothed over time.
 */
export class SoundPath {
  /** The amplitude by band that obstacles let by. It is 0 in all bands while the source has no such path. */
  readonly transmitted: Bands = [0, 0, 0];
  /** The amplitude by band that distance, air and directivity would leave without obstacles. */
  readonly attenuation: Bands = [0, 0, 0];
  /** The unit vector from the ear to where it arrives from, in world space. */
  readonly direction: Vec3 = [0, 0, 0];
  /** Its whole length, in metres. */
  distance = 0;
  /** `null` for a straight line. */
  geometry: PathGeometry | null = null;

  constructor(readonly kind: 'direct' | 'diffracted' | 'portal') {}

  gain(band: number): number {
    return this.transmitted[band] * this.attenuation[band];
  }

  /** Sets all but `transmitted`, for the query's ends. `airFactor` multiplies the decibels that the air takes. */
  follow(geometry: PathGeometry | null, query: PathQuery, airFactor: number): void {
    const { source, ear, facing, directivity, air, distanceModel } = query;
    const length = geometry
      ? vec3.distance(source, geometry.first) + geometry.span + vec3.distance(geometry.last, ear)
      : 0;
    const distance = length || vec3.distance(source, ear);
    const first = geometry?.first ?? ear;
    const cosine = vec3.equals(source, first) ? 1 : vec3.dot(vec3.towards(heading, source, first), facing);
    const gain = rolloffAt(distance, distanceModel) * directivityGain(directivity, cosine);
    for (let band = 0; band < 3; band++)
      this.attenuation[band] = gain * Math.exp((-airFactor * air[band] * distance) / 2);
    vec3.towards(this.direction, ear, geometry?.apparentSource ?? source);
    this.distance = distance;
    this.geometry = geometry;
  }

  clear(): void {
    this.transmitted.fill(0);
    this.geometry = null;
  }
}
