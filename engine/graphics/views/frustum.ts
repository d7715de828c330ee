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

/** Grows `rect` to take in such a box, as `matrix` projects it. */
export function coverBox(rect: Rect, matrix: Mat4Like, boxes: ArrayLike<number>, at: number): void {
  for (let corner = 0; corner < 8; corner++) {
    const x = boxes[at] + (corner & 1 ? boxes[at + 3] : -boxes[at + 3]);
    const y = boxes[at + 1] + (corner & 2 ? boxes[at + 4] : -boxes[at + 4]);
    const z = boxes[at + 2] + (corner & 4 ? boxes[at + 5] : -boxes[at + 5]);
    const w = matrix[3] * x + matrix[7] * y + matrix[11] * z + matrix[15];
    for (let axis = 0; axis < 2; axis++) {
      const projected = (matrix[axis] * x + matrix[4 + axis] * y + matrix[8 + axis] * z + matrix[12 + axis]) / w;
      // A box that reaches behind the eye can cover any part of the view.
      rect[axis] = Math.max(-1, Math.min(rect[axis], w > 0 ? projected : -1));
      rect[axis + 2] = Math.min(1, Math.max(rect[axis + 2], w > 0 ? projected : 1));
    }
  }
}
