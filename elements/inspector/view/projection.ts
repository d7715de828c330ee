import * as mat4 from '../../../engine/core/mat4.ts';
import * as vec3 from '../../../engine/core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../engine/core/vec3.ts';
import { halfHeightAt, rigidPose, type Camera, type Lens } from '../../../engine/world/camera.ts';

/** In CSS pixels, from the picture's top left. */
export type Pixel = [x: number, y: number];

/** Converts between the world and the picture, for the camera as it is now. */
export class Projection {
  readonly eye: Vec3;
  readonly forward: Vec3;

  private readonly pose: mat4.Mat4;
  private readonly view = mat4.identity();
  private readonly lens: Lens;

  constructor(
    { node, lens }: Camera,
    readonly width: number,
    readonly height: number,
  ) {
    this.pose = rigidPose(mat4.identity(), node);
    mat4.invertAffine(this.view, this.pose);
    this.eye = mat4.column([0, 0, 0], this.pose, 3);
    this.forward = mat4.transformDirection([0, 0, 0], this.pose, [0, 0, -1]);
    this.lens = lens;
  }

  /** `null` behind the camera. */
  pixelOf(point: Vec3Like): Pixel | null {
    const local = this.localOf(point);
    return -local[2] >= this.lens.near ? this.flatten(local) : null;
  }

  holds([x, y]: Pixel): boolean {
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  /** How many metres a pixel covers at a point's depth. */
  pixelSizeAt(point: Vec3Like): number {
    return this.pixelSize(-this.localOf(point)[2]);
  }

  /** The part of a line that is in the picture. A dashed one that ran far outside it would take long to draw. */
  lineOf(from: Vec3Like, to: Vec3Like): [Pixel, Pixel] | null {
    const [a, b] = [this.localOf(from), this.localOf(to)];
    const clearances = ([x, y, z]: Vec3): number[] => {
      const [wide, high] = [this.width, this.height].map((size) => (size / 2 + 8) * this.pixelSize(-z));
      return [-z - this.lens.near, wide + x, wide - x, high + y, high - y];
    };
    const [ofA, ofB] = [clearances(a), clearances(b)];
    let [start, end] = [0, 1];
    ofA.forEach((own, side) => {
      const crossing = own / (own - ofB[side]);
      if (own < 0) start = Math.max(start, ofB[side] < 0 ? Infinity : crossing);
      else if (ofB[side] < 0) end = Math.min(end, crossing);
    });
    const at = (share: number): Pixel => this.flatten(vec3.mix([0, 0, 0], a, b, share));
    return start < end ? [at(start), at(end)] : null;
  }

  /** The line of sight through a pixel. Its direction is of unit length. */
  rayThrough([x, y]: Pixel): { origin: Vec3; direction: Vec3 } {
    const [origin, further] = [0, 1].map((depth) => {
      const size = this.pixelSize(depth);
      const local = [(x - this.width / 2) * size, (this.height / 2 - y) * size, -depth];
      return mat4.transformPoint([0, 0, 0], this.pose, local);
    });
    return { origin, direction: vec3.towards(further, origin, further) };
  }

  /** Where a point is seen from: the eye, or with an orthographic lens, straight in front of the point. */
  eyeFor(point: Vec3Like): Vec3 {
    return this.lens.halfHeight ? vec3.addScaled([0, 0, 0], point, this.forward, this.localOf(point)[2]) : this.eye;
  }

  private pixelSize(depth: number): number {
    return (2 * halfHeightAt(this.lens, depth)) / this.height;
  }

  private localOf(point: Vec3Like): Vec3 {
    return mat4.transformPoint([0, 0, 0], this.view, point);
  }

  private flatten([x, y, z]: Vec3): Pixel {
    const size = this.pixelSize(-z);
    return [this.width / 2 + x / size, this.height / 2 - y / size];
  }
}
