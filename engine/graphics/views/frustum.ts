import type { Mat4Like } from '../../core/mat4.ts';

/** Part of a view, from -1 to 1: left, bottom, right, top. */
export type Rect = [number, number, number, number];

export const WHOLE_VIEW: Readonly<Rect> = [-1, -1, 1, 1];

/** Six planes of four numbers, which are positive inside. */
export type Frustum = Float64Array;

/** Gribb and Hartmann, "Fast extraction of viewing frustum planes", 2001, for depth from 0 to 1. */
export function frustumOf(out: Frustum, matrix: Mat4Like, rect: Readonly<Rect> = WHOLE_VIEW): Frustum {
  for (let i = 0; i < 4; i++) {
    const w = matrix[i * 4 + 3];
    for (let axis = 0; axis < 2; axis++) {
      out[axis * 8 + i] = matrix[i * 4 + axis] - rect[axis] * w;
      out[axis * 8 + 4 + i] = rect[axis + 2] * w - matrix[i * 4 + axis];
    }
    out[16 + i] = w - matrix[i * 4 + 2];
    out[20 + i] = matrix[i * 4 + 2];
  }
  return out;
}

/** For the box at `at`, given as its middle and half its size. A box of NaN touches nothing. */
export function touchesBox(frustum: Frustum, boxes: ArrayLike<number>, at: number): boolean {
  const x = boxes[at];
  const y = boxes[at + 1];
  const z = boxes[at + 2];
  for (let i = 0; i < 24; i += 4) {
    const a = frustum[i];
    const b = frustum[i + 1];
    const c = frustum[i + 2];
    const reach = Math.abs(a) * boxes[at + 3] + Math.abs(b) * boxes[at + 4] + Math.abs(c) * boxes[at + 5];
    if (!(a * x + b * y + c * z + frustum[i + 3] + reach >= 0)) return false;
  }
  return true;
}
