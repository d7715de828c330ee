import type { Vec3 } from '../../../core/vec3.ts';

/** Its numbers are stored as floats from the start, so the code that it goes through meets one kind of array. */
export const vector = (): Vec3 => [NaN, NaN, NaN];

export const brightness = (color: Readonly<Vec3>): number => (color[0] + color[1] + color[2]) / 3;

export function fill(out: Vec3, value: number): Vec3 {
  out[0] = out[1] = out[2] = value;
  return out;
}

/** Multiplies `out` by a colour and a factor. */
export function tint(out: Vec3, color: Readonly<Vec3>, factor: number): Vec3 {
  out[0] *= color[0] * factor;
  out[1] *= color[1] * factor;
  out[2] *= color[2] * factor;
  return out;
}

/** Adds the product of two colours and a factor. */
export function addProduct(out: Vec3, a: Readonly<Vec3>, b: Readonly<Vec3>, factor: number): void {
  out[0] += a[0] * b[0] * factor;
  out[1] += a[1] * b[1] * factor;
  out[2] += a[2] * b[2] * factor;
}
