import type { Vec3 } from '../core/vec3.ts';

/** The radiance of a smooth sky. */
export type Gradient = readonly [zenith: Readonly<Vec3>, horizon: Readonly<Vec3>, ground: Readonly<Vec3>];

/** A panorama of linear radiance as RGB floats. The top row is straight up, and the middle column is -Z. */
export interface Panorama {
  readonly width: number;
  readonly height: number;
  readonly data: Float32Array;
  /** What shows behind things in its place. */
  readonly backdrop?: Gradient;
}
