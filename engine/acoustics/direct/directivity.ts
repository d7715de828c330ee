/**
 * The amplitude that a source sends at an angle from its axis, given by its cosine. It is the first-order pattern:
 * a `directivity` of 0 is even, 0.5 a cardioid and 1 a dipole.
 */
export const directivityGain = (directivity: number, cosine: number): number =>
  Math.abs(1 - directivity + directivity * cosine);
