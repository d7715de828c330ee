import * as mat4 from '../../core/mat4.ts';
import { RADIANS_PER_DEGREE } from '../../core/scalar.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import type { Lens } from '../../world/camera.ts';
import { frustumOf, type Frustum } from './frustum.ts';
import { perspective, type Outlook } from './projection.ts';

/** The camera for one frame, relative to the GPU scene's origin. */
export interface Viewpoint extends Outlook {
  /** Half the width and height of the picture, a metre ahead. */
  readonly tanX: number;
  readonly tanY: number;
  readonly matrix: mat4.Mat4;
  readonly frustum: Frustum;
  readonly width: number;
  readonly height: number;
}

/** The axes of a rigid transform that looks along its -Z. */
export const outlookOf = (pose: mat4.Mat4Like, origin: Vec3Like): Outlook => ({
  eye: vec3.subtract([0, 0, 0], mat4.column([0, 0, 0], pose, 3), origin),
  right: mat4.column([0, 0, 0], pose, 0),
  up: mat4.column([0, 0, 0], pose, 1),
  forward: [-pose[8], -pose[9], -pose[10]],
});

export function viewpointOf(outlook: Outlook, lens: Lens, width: number, height: number): Viewpoint {
  const tanY = Math.tan((lens.fov * RADIANS_PER_DEGREE) / 2);
  const tanX = (tanY * width) / height;
  const matrix = perspective(outlook, tanX, tanY, lens.near, lens.far > lens.near ? lens.far : Infinity);
  return { ...outlook, tanX, tanY, matrix, frustum: frustumOf(new Float64Array(24), matrix), width, height };
}
