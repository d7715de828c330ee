/** A panorama of linear radiance as RGB floats. The top row is straight up, and the middle column is -Z. */
export interface Panorama {
  readonly width: number;
  readonly height: number;
  readonly data: Float32Array;
}
