import type { Standpoint } from '../../acoustics/obstacles.ts';
import * as mat4 from '../../core/mat4.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import { rigidPose } from '../../world/camera.ts';

/** The listener at one moment. */
export class Ear {
  readonly position: Vec3;
  private readonly pose: mat4.Mat4;

  constructor(readonly standpoint: Standpoint) {
    this.pose = rigidPose(mat4.identity(), standpoint.node);
    this.position = mat4.column([0, 0, 0], this.pose, 3);
  }

  /** Whether the paths to it are those to the other. Turning changes none. */
  standsAs(other: Ear): boolean {
    return this.standpoint.node === other.standpoint.node && vec3.equals(this.position, other.position);
  }

  facesAs(other: Ear): boolean {
    return this.pose.every((value, i) => i >= 12 || value === other.pose[i]);
  }

  /** A world direction in its own frame. */
  toLocal(direction: Vec3Like): Vec3 {
    const { pose } = this;
    const along = (at: number): number =>
      pose[at] * direction[0] + pose[at + 1] * direction[1] + pose[at + 2] * direction[2];
    return [along(0), along(4), along(8)];
  }
}
