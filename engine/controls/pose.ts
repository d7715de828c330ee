import * as mat4 from '../core/mat4.ts';
import { quatFromAngles } from '../core/quat.ts';
import { clamp, RADIANS_PER_DEGREE } from '../core/scalar.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3, Vec3Like } from '../core/vec3.ts';
import type { WorldNode } from '../world/node.ts';

/** The view stops short of straight up and down, where the heading would be lost. */
const MAX_PITCH = 89 * RADIANS_PER_DEGREE;

/** A camera's place and heading in the world. Controls read it anew each time, so scripts may move the node too. */
export class Pose {
  readonly position: Vec3;
  /** In radians, leftwards and upwards. */
  yaw: number;
  pitch: number;

  constructor(private readonly node: WorldNode) {
    const { matrix } = node;
    const level = Math.hypot(matrix[8], matrix[10]);
    this.position = node.worldPosition();
    this.pitch = Math.atan2(-matrix[9], level);
    this.yaw = level > 1e-9 ? Math.atan2(matrix[8], matrix[10]) : Math.atan2(-matrix[2], matrix[0]);
  }

  turn(yaw: number, pitch: number): void {
    this.yaw += yaw;
    this.pitch = clamp(this.pitch + pitch, -MAX_PITCH, MAX_PITCH);
  }

  /** A world vector from amounts along the view's own axes. With a `pitch` of 0, they are level. */
  toWorld(right: number, up: number, forward: number, pitch = this.pitch): Vec3 {
    const ahead = forward * Math.cos(pitch) - up * Math.sin(pitch);
    const [sin, cos] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    return [right * cos - ahead * sin, forward * Math.sin(pitch) + up * Math.cos(pitch), -right * sin - ahead * cos];
  }

  move(offset: Vec3Like): void {
    vec3.addScaled(this.position, this.position, offset, 1);
  }

  writePosition(): void {
    this.node.position = mat4.transformPoint([0, 0, 0], this.#toParent(), this.position);
  }

  /** From now on the node no longer follows its `lookAt`. */
  writeHeading(): void {
    const toParent = this.#toParent();
    const [back, up] = [this.toWorld(0, 0, -1), this.toWorld(0, 1, 0)].map((axis) =>
      mat4.transformDirection(axis, toParent, axis),
    );
    const yaw = Math.atan2(back[0], back[2]);
    const right = vec3.cross([0, 0, 0], up, vec3.normalize(back, back));
    const roll = Math.atan2(right[1], vec3.cross(up, back, right)[1]);
    const angles = [Math.atan2(-back[1], Math.hypot(back[0], back[2])), yaw, roll];
    this.node.lookAt = null;
    this.node.rotation = quatFromAngles(angles.map((angle) => angle / RADIANS_PER_DEGREE));
  }

  #toParent(): mat4.Mat4 {
    const inverse = mat4.identity();
    if (this.node.parent) mat4.invertAffine(inverse, this.node.parent.matrix);
    return inverse;
  }
}
