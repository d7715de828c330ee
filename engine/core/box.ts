import type { Mat4Like } from './mat4.ts';
import type { Vec3 } from './vec3.ts';

/** An axis-aligned box: the low corner, then the high one. */
export type Box = [number, number, number, number, number, number];
export type BoxLike = ArrayLike<number>;

export const emptyBox = (): Box => [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];

export const isEmptyBox = (box: BoxLike): boolean => !(box[0] <= box[3]);

export const boxCenter = (box: BoxLike): Vec3 => [(box[0] + box[3]) / 2, (box[1] + box[4]) / 2, (box[2] + box[5]) / 2];

/** Of the sphere through its corners. */
export const boxRadius = (box: BoxLike): number => Math.hypot(box[3] - box[0], box[4] - box[1], box[5] - box[2]) / 2;

export function growBox(out: Box, other: BoxLike): Box {
  for (let axis = 0; axis < 3; axis++) {
    out[axis] = Math.min(out[axis], other[axis]);
    out[axis + 3] = Math.max(out[axis + 3], other[axis + 3]);
  }
  return out;
}

export function boxOfPoints(positions: ArrayLike<number>): Box {
  const box = emptyBox();
  for (let i = 0; i < positions.length; i++) {
    const axis = i % 3;
    if (positions[i] < box[axis]) box[axis] = positions[i];
    if (positions[i] > box[axis + 3]) box[axis + 3] = positions[i];
  }
  return box;
}

/** Arvo, "Transforming axis-aligned bounding boxes", Graphics Gems, 1990. `out` may not be `box`. */
export function transformBox(out: Box, m: Mat4Like, box: BoxLike): Box {
  if (isEmptyBox(box)) return Object.assign(out, emptyBox());
  for (let row = 0; row < 3; row++) {
    let low = m[12 + row];
    let high = low;
    for (let axis = 0; axis < 3; axis++) {
      const a = m[axis * 4 + row] * box[axis];
      const b = m[axis * 4 + row] * box[axis + 3];
      low += Math.min(a, b);
      high += Math.max(a, b);
    }
    out[row] = low;
    out[row + 3] = high;
  }
  return out;
}
