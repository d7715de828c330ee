import type { BoxLike } from './box.ts';
import type { Vec3, Vec3Like } from './vec3.ts';

export function boxesMeet(a: BoxLike, b: BoxLike, margin = 0): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (!(a[axis] - margin <= b[axis + 3] && b[axis] - margin <= a[axis + 3])) return false;
  }
  return true;
}

/** The point of a box that is nearest to another. */
export function clampToBox(out: Vec3, point: Vec3Like, box: BoxLike): Vec3 {
  for (let axis = 0; axis < 3; axis++) out[axis] = Math.min(Math.max(point[axis], box[axis]), box[axis + 3]);
  return out;
}
