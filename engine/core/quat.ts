import { RADIANS_PER_DEGREE } from './scalar.ts';
import type { Vec3Like } from './vec3.ts';

/** A rotation as x, y, z, w. */
export type Quat = [number, number, number, number];

/** Degrees about X, Y and Z, composed as yaw, then pitch, then roll (three.js's `YXZ`). */
export function quatFromAngles(degrees: Vec3Like): Quat {
  const half = RADIANS_PER_DEGREE / 2;
  const [sx, sy, sz] = [Math.sin(degrees[0] * half), Math.sin(degrees[1] * half), Math.sin(degrees[2] * half)];
  const [cx, cy, cz] = [Math.cos(degrees[0] * half), Math.cos(degrees[1] * half), Math.cos(degrees[2] * half)];
  return [
    sx * cy * cz + cx * sy * sz,
    cx * sy * cz - sx * cy * sz,
    cx * cy * sz - sx * sy * cz,
    cx * cy * cz + sx * sy * sz,
  ];
}
