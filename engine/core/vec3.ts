/** A point or a direction. Plain arrays hold 64-bit floats, which world positions need. */
export type Vec3 = [number, number, number];

/** Any three numbers that will only be read. */
export type Vec3Like = ArrayLike<number>;

export function set(out: Vec3, x: number, y: number, z: number): Vec3 {
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

export const copy = (out: Vec3, a: Vec3Like): Vec3 => set(out, a[0], a[1], a[2]);

export const clone = (a: Vec3Like): Vec3 => [a[0], a[1], a[2]];

export const subtract = (out: Vec3, a: Vec3Like, b: Vec3Like): Vec3 => set(out, a[0] - b[0], a[1] - b[1], a[2] - b[2]);

export const scale = (out: Vec3, a: Vec3Like, factor: number): Vec3 =>
  set(out, a[0] * factor, a[1] * factor, a[2] * factor);

/** `a + b * factor`. */
export const addScaled = (out: Vec3, a: Vec3Like, b: Vec3Like, factor: number): Vec3 =>
  set(out, a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor);

export const dot = (a: Vec3Like, b: Vec3Like): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const cross = (out: Vec3, a: Vec3Like, b: Vec3Like): Vec3 =>
  set(out, a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]);

export const length = (a: Vec3Like): number => Math.sqrt(dot(a, a));

export const distance = (a: Vec3Like, b: Vec3Like): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);

/** A zero vector stays zero. */
export const normalize = (out: Vec3, a: Vec3Like): Vec3 => scale(out, a, 1 / (length(a) || 1));

export const equals = (a: Vec3Like, b: Vec3Like): boolean => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];

/** `a` at a fraction of 0, and `b` at 1. */
export const mix = (out: Vec3, a: Vec3Like, b: Vec3Like, fraction: number): Vec3 =>
  set(out, a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction, a[2] + (b[2] - a[2]) * fraction);

/** The unit vector from one point to another; zero when they coincide. */
export const towards = (out: Vec3, from: Vec3Like, to: Vec3Like): Vec3 => normalize(out, subtract(out, to, from));
