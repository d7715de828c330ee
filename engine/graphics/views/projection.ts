import * as mat4 from '../../core/mat4.ts';
import type { Mat4, Mat4Like } from '../../core/mat4.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3Like } from '../../core/vec3.ts';

/** The position of a camera or a light, and its three unit axes. */
export interface Basis {
  readonly eye: Vec3Like;
  readonly right: Vec3Like;
  readonly up: Vec3Like;
  readonly forward: Vec3Like;
}

/** The basis of a rigid transform that looks along its -Z, with its position relative to `origin`. */
export const basisOf = (pose: Mat4Like, origin: Vec3Like): Basis => ({
  eye: vec3.subtract([0, 0, 0], mat4.column([0, 0, 0], pose, 3), origin),
  right: mat4.column([0, 0, 0], pose, 0),
  up: mat4.column([0, 0, 0], pose, 1),
  forward: [-pose[8], -pose[9], -pose[10]],
});

/** A matrix whose rows each give `dot(axis, point) * scale + offset`. */
export function fromRows(rows: readonly [axis: Vec3Like, scale: number, offset: number][]): Mat4 {
  const matrix: Mat4 = [];
  for (let column = 0; column < 4; column++) {
    for (const [axis, scale, offset] of rows) matrix.push(column < 3 ? axis[column] * scale : offset);
  }
  return matrix;
}

/** The view-projection matrix of a camera or a light that stands at `basis`. */
export function viewProjection({ eye, right, up, forward }: Basis, projection: Mat4Like): Mat4 {
  const view = fromRows([
    [right, 1, -vec3.dot(right, eye)],
    [up, 1, -vec3.dot(up, eye)],
    [forward, -1, vec3.dot(forward, eye)],
    [eye, 0, 1],
  ]);
  return mat4.multiply(view, projection, view);
}
