import * as mat4 from '../../engine/core/mat4.ts';
import type { Mat4 } from '../../engine/core/mat4.ts';
import { quatFromAngles } from '../../engine/core/quat.ts';
import * as vec3 from '../../engine/core/vec3.ts';
import type { Vec3, Vec3Like } from '../../engine/core/vec3.ts';

/**
 * The world transform that takes a leaf from shut to an openness. `frame` is the door's own space, and `pivot` a world
 * point on the axis of the swing, which is otherwise the frame's origin.
 */
export function doorShift(
  { swing, slide }: { readonly swing: number; readonly slide: Vec3Like },
  openness: number,
  frame: Readonly<Mat4>,
  pivot?: Vec3Like,
): Mat4 {
  const shift = mat4.identity();
  if (!openness || !mat4.invertAffine(shift, frame)) return shift;
  const hinge: Vec3 = pivot ? mat4.transformPoint([0, 0, 0], shift, pivot) : [0, 0, 0];
  const local = mat4.compose([], hinge, quatFromAngles([0, swing * openness, 0]), [1, 1, 1]);
  const origin = mat4.transformPoint([0, 0, 0], local, vec3.scale(hinge, hinge, -1));
  mat4.setColumn(local, 3, ...vec3.addScaled(origin, origin, slide, openness), 1);
  return mat4.multiply(shift, frame, mat4.multiply(shift, local, shift));
}
