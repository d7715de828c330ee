import type { Mat4 } from '../../core/mat4.ts';
import { dot, type Vec3Like } from '../../core/vec3.ts';

/** Where something looks from, and three unit vectors at right angles. */
export interface Outlook {
  readonly eye: Vec3Like;
  readonly right: Vec3Like;
  readonly up: Vec3Like;
  readonly forward: Vec3Like;
}

/** A matrix whose rows each give `dot(axis, point) * scale + offset`. */
export function fromRows(rows: readonly [axis: Vec3Like, scale: number, offset: number][]): Mat4 {
  const matrix: Mat4 = [];
  for (let column = 0; column < 4; column++) {
    for (const [axis, scale, offset] of rows) matrix.push(column < 3 ? axis[column] * scale : offset);
  }
  return matrix;
}

/** Depth runs from 1 at `near` to 0 at `far`, which spreads a float's precision evenly (Reed, 2015). */
export function perspective(outlook: Outlook, tanX: number, tanY: number, near: number, far: number): Mat4 {
  const { eye, right, up, forward } = outlook;
  const depthScale = near / (near - far);
  return fromRows([
    [right, 1 / tanX, -dot(right, eye) / tanX],
    [up, 1 / tanY, -dot(up, eye) / tanY],
    [forward, depthScale, near - depthScale * (near + dot(forward, eye))],
    [forward, 1, -dot(forward, eye)],
  ]);
}
