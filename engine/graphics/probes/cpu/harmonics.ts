// The second-order spherical harmonics of harmonics.wgsl, laid out as in a `ProbeSet`.
import type { Vec3 } from '../../../core/vec3.ts';

type Terms = Float32Array | Float64Array;

/** Adds light from a unit direction. */
export function addLight(terms: Terms, light: Readonly<Vec3>, direction: Readonly<Vec3>): void {
  const x = direction[0];
  const y = direction[1];
  const z = direction[2];
  for (let at = 0; at < 3; at++) {
    const value = light[at];
    terms[at] += value;
    terms[at + 3] += value * x;
    terms[at + 6] += value * y;
    terms[at + 9] += value * z;
    terms[at + 12] += value * x * y;
    terms[at + 15] += value * y * z;
    terms[at + 18] += value * z * x;
    terms[at + 21] += value * (x * x - y * y);
    terms[at + 24] += value * (3 * z * z - 1);
  }
}

/** What a white Lambert surface shows under the terms from `first` on. Noise and ringing can make it negative. */
export function lobeLight(out: Vec3, terms: Terms, first: number, normal: Readonly<Vec3>): Vec3 {
  const x = normal[0];
  const y = normal[1];
  const z = normal[2];
  for (let channel = 0, at = first; channel < 3; channel++, at++) {
    out[channel] =
      terms[at] +
      2 * (terms[at + 3] * x + terms[at + 6] * y + terms[at + 9] * z) +
      3.75 * (terms[at + 12] * x * y + terms[at + 15] * y * z + terms[at + 18] * z * x) +
      0.9375 * terms[at + 21] * (x * x - y * y) +
      0.3125 * terms[at + 24] * (3 * z * z - 1);
  }
  return out;
}
