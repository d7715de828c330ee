import * as vec3 from './vec3.ts';
import type { Vec3, Vec3Like } from './vec3.ts';

/** Sixteen 64-bit numbers, column by column. */
export type Mat4 = number[];
export type Mat4Like = ArrayLike<number>;

export const identity = (): Mat4 => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export function setColumn(out: Mat4, column: number, x: number, y: number, z: number, w: number): void {
  out[column * 4] = x;
  out[column * 4 + 1] = y;
  out[column * 4 + 2] = z;
  out[column * 4 + 3] = w;
}

export const column = (out: Vec3, m: Mat4Like, index: number): Vec3 =>
  vec3.set(out, m[index * 4], m[index * 4 + 1], m[index * 4 + 2]);

/** Scales, then rotates by a unit quaternion, then translates. */
export function compose(out: Mat4, position: Vec3Like, rotation: ArrayLike<number>, scale: Vec3Like): Mat4 {
  const x = rotation[0];
  const y = rotation[1];
  const z = rotation[2];
  const w = rotation[3];
  let twice = 2 * scale[0];
  setColumn(out, 0, (0.5 - y * y - z * z) * twice, (x * y + w * z) * twice, (x * z - w * y) * twice, 0);
  twice = 2 * scale[1];
  setColumn(out, 1, (x * y - w * z) * twice, (0.5 - x * x - z * z) * twice, (y * z + w * x) * twice, 0);
  twice = 2 * scale[2];
  setColumn(out, 2, (x * z + w * y) * twice, (y * z - w * x) * twice, (0.5 - x * x - y * y) * twice, 0);
  setColumn(out, 3, position[0], position[1], position[2], 1);
  return out;
}

/** `out` may be `b`, but not `a`. */
export function multiply(out: Mat4, a: Mat4Like, b: Mat4Like): Mat4 {
  for (let at = 0; at < 16; at += 4) {
    const x = b[at];
    const y = b[at + 1];
    const z = b[at + 2];
    const w = b[at + 3];
    for (let row = 0; row < 4; row++) out[at + row] = a[row] * x + a[row + 4] * y + a[row + 8] * z + a[row + 12] * w;
  }
  return out;
}

/** Of the upper 3 x 3; negative when the matrix mirrors. */
export const determinant = (m: Mat4Like): number =>
  m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5]);

/** Returns false, leaving `out` as it was, when `m` flattens space. `out` may not be `m`. */
export function invertAffine(out: Mat4, m: Mat4Like): boolean {
  const k = 1 / determinant(m);
  if (!Number.isFinite(k)) return false;
  for (let c = 0; c < 3; c++) {
    const c1 = (c + 1) % 3;
    const c2 = (c + 2) % 3;
    for (let row = 0; row < 3; row++) {
      const r1 = ((row + 1) % 3) * 4;
      const r2 = ((row + 2) % 3) * 4;
      out[c * 4 + row] = (m[r1 + c1] * m[r2 + c2] - m[r1 + c2] * m[r2 + c1]) * k;
    }
    out[c * 4 + 3] = 0;
  }
  for (let row = 0; row < 3; row++) out[12 + row] = -(out[row] * m[12] + out[row + 4] * m[13] + out[row + 8] * m[14]);
  out[15] = 1;
  return true;
}

export const transformDirection = (out: Vec3, m: Mat4Like, v: Vec3Like): Vec3 =>
  vec3.set(
    out,
    m[0] * v[0] + m[4] * v[1] + m[8] * v[2],
    m[1] * v[0] + m[5] * v[1] + m[9] * v[2],
    m[2] * v[0] + m[6] * v[1] + m[10] * v[2],
  );

export function transformPoint(out: Vec3, m: Mat4Like, v: Vec3Like): Vec3 {
  transformDirection(out, m, v);
  return vec3.set(out, out[0] + m[12], out[1] + m[13], out[2] + m[14]);
}

/** A rigid transform at `position` whose -Z is `forward` and whose Y is as near to up as it can be. */
export function aim(out: Mat4, position: Vec3Like, forward: Vec3Like): Mat4 {
  const back = vec3.normalize([0, 0, 0], [-forward[0], -forward[1], -forward[2]]);
  if (vec3.length(back) === 0) back[2] = 1;
  // Straight up or down, any right will do.
  const right: Vec3 = Math.hypot(back[0], back[2]) < 1e-9 ? [1, 0, 0] : [back[2], 0, -back[0]];
  vec3.normalize(right, right);
  setColumn(out, 0, ...right, 0);
  setColumn(out, 1, ...vec3.cross([0, 0, 0], back, right), 0);
  setColumn(out, 2, ...back, 0);
  setColumn(out, 3, position[0], position[1], position[2], 1);
  return out;
}
