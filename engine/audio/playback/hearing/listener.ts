import type { Endpoint } from '../../../acoustics/environment.ts';
import * as mat4 from '../../../core/mat4.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import { rigidPose } from '../../../world/camera.ts';

const [RIGHT, UP, BACK] = [0, 3, 6];

/** The listener's pose, as it was last seen. Following it allocates nothing. */
export class Listener {
  endpoint: Endpoint | null = null;
  readonly position: Vec3 = [NaN, NaN, NaN];
  /** Whether the last `follow` changed the paths to it. Turning changes none. */
  moved = true;
  turned = true;

  /** The upper 3 x 3 of its node's matrix. */
  private readonly seen = new Float64Array(9).fill(NaN);
  /** That matrix without scale, shear or mirroring. */
  private readonly axes = new Float64Array(9);

  follow(endpoint: Endpoint): this {
    const { position, seen } = this;
    const { matrix } = endpoint.node;
    this.moved = endpoint.node !== this.endpoint?.node;
    this.turned = false;
    this.endpoint = endpoint;
    for (let row = 0; row < 3; row++) {
      this.moved ||= position[row] !== matrix[12 + row];
      position[row] = matrix[12 + row];
      for (let column = 0; column < 3; column++) {
        this.turned ||= seen[3 * column + row] !== matrix[4 * column + row];
        seen[3 * column + row] = matrix[4 * column + row];
      }
    }
    if (this.turned) this.straighten(endpoint);
    return this;
  }

  /** Writes a world direction in the listener's frame. */
  toLocal(out: Vec3, direction: Vec3Like): void {
    const { axes } = this;
    for (let i = 0; i < 3; i++)
      out[i] = axes[3 * i] * direction[0] + axes[3 * i + 1] * direction[1] + axes[3 * i + 2] * direction[2];
  }

  private straighten({ node }: Endpoint): void {
    const { axes } = this;
    axes.set(this.seen);
    this.cross(RIGHT, UP, BACK);
    if (this.normalize(RIGHT) && this.normalize(BACK)) return this.cross(UP, BACK, RIGHT);
    // A scale of 0 has squashed the matrix flat, so the pose must be found from the rotations above it.
    const pose = rigidPose(mat4.identity(), node);
    for (let i = 0; i < 9; i++) axes[i] = pose[i + Math.floor(i / 3)];
  }

  private cross(out: number, a: number, b: number): void {
    const { axes } = this;
    for (let i = 0; i < 3; i++)
      axes[out + i] =
        axes[a + ((i + 1) % 3)] * axes[b + ((i + 2) % 3)] - axes[a + ((i + 2) % 3)] * axes[b + ((i + 1) % 3)];
  }

  private normalize(at: number): boolean {
    const { axes } = this;
    const length = Math.sqrt(axes[at] ** 2 + axes[at + 1] ** 2 + axes[at + 2] ** 2);
    for (let i = 0; i < 3; i++) axes[at + i] /= length;
    return length > 0;
  }
}
