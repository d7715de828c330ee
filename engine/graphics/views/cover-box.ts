import type { Mat4Like } from '../../core/mat4.ts';
import type { Rect } from './frustum.ts';

/** Grows `rect` to take in the box at `at`, given as its middle and half its size, as `matrix` projects it. */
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
