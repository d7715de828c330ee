import * as mat4 from '../core/mat4.ts';
import { RADIANS_PER_DEGREE } from '../core/scalar.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { WorldNode } from './node.ts';

export interface Lens {
  /** Vertical, in degrees. */
  readonly fov: number;
  readonly near: number;
  readonly far: number;
  /** @internal It makes the lens orthographic: the metres from the middle of the picture to its top. `far` is then finite. */
  readonly halfHeight?: number;
  /** @internal Set on an orthographic lens, whose picture does not grow as the camera comes nearer. */
  magnify?(factor: number): void;
}

/** Depth is stored reversed, as floats, so neither a close `near` nor an endless `far` costs precision. */
export const DEFAULT_LENS: Lens = { fov: 60, near: 0.02, far: Infinity };

/** A view along a node's -Z. */
export interface Camera {
  readonly node: WorldNode;
  readonly lens: Lens;
  /** @internal For a camera that places itself: it is called before the camera is used, with the picture's aspect. */
  update?(aspect: number): void;
}

/** @internal The metres from the middle of the picture to its top, at a depth. */
export const halfHeightAt = ({ fov, halfHeight }: Lens, depth: number): number =>
  halfHeight ?? depth * Math.tan((fov * RADIANS_PER_DEGREE) / 2);

/** A node's place and orientation without its scale, shear or mirroring. */
export function rigidPose(out: mat4.Mat4, node: WorldNode): mat4.Mat4 {
  const { matrix } = node;
  const position = mat4.column([0, 0, 0], matrix, 3);
  const back = mat4.column([0, 0, 0], matrix, 2);
  const right = vec3.cross([0, 0, 0], mat4.column([0, 0, 0], matrix, 1), back);
  if (vec3.length(right) === 0) return mat4.aim(out, position, vec3.scale(back, back, -1));
  mat4.setColumn(out, 0, ...vec3.normalize(right, right), 0);
  mat4.setColumn(out, 2, ...vec3.normalize(back, back), 0);
  mat4.setColumn(out, 1, ...vec3.cross([0, 0, 0], back, right), 0);
  mat4.setColumn(out, 3, ...position, 1);
  return out;
}

/** The ray through a point of the picture, from a depth of 0; `x` and `y` run from -1 to 1, rightwards and upwards. */
export function cameraRay(camera: Camera, aspect: number, x: number, y: number): { origin: Vec3; direction: Vec3 } {
  const pose = rigidPose(mat4.identity(), camera.node);
  const offset = halfHeightAt(camera.lens, 0);
  const spread = halfHeightAt(camera.lens, 1) - offset;
  const direction = mat4.transformDirection([0, 0, 0], pose, [x * spread * aspect, y * spread, -1]);
  return {
    origin: mat4.transformPoint([0, 0, 0], pose, [x * offset * aspect, y * offset, 0]),
    direction: vec3.normalize(direction, direction),
  };
}
