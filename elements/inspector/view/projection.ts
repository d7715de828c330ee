import * as mat4 from '../../../engine/core/mat4.ts';
import { RADIANS_PER_DEGREE } from '../../../engine/core/scalar.ts';
import * as vec3 from '../../../engine/core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../engine/core/vec3.ts';
import { rigidPose, type Camera } from '../../../engine/world/camera.ts';

/** In CSS pixels, from the picture's top left. */
export type Pixel = [x: number, y: number];

/** Converts between the world and the picture, for the camera as it is now. */
export class Projection {
  readonly eye: Vec3;
  readonly forward: Vec3;

  private readonly pose: mat4.Mat4;
  private readonly view = mat4.identity();
  /** The focal length, in pixels. */
  private readonly focal: number;
  private readonly near: number;

  constructor(
    { node, lens }: Camera,
    readonly width: number,
    readonly height: number,
  ) {
    this.pose = rigidPose(mat4.identity(), node);
    mat4.invertAffine(this.view, this.pose);
    this.eye = mat4.column([0, 0, 0], this.pose, 3);
    this.forward = mat4.transformDirection([0, 0, 0], this.pose, [0, 0, -1]);
    this.focal = height / 2 / Math.tan((lens.fov * RADIANS_PER_DEGREE) / 2);
    this.near = lens.near;
  }

  /** `null` behind the camera. */
  pixelOf(point: Vec3Like): Pixel | null {
    const local = this.localOf(point);
    return -local[2] >= this.near ? this.flatten(local) : null;
  }

  holds([x, y]: Pixel): boolean {
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  /** How many metres a pixel covers at a point's depth. */
  pixelSizeAt(point: Vec3Like): number {
    return -this.localOf(point)[2] / this.focal;
  }

  /** The part of a line that is in the picture. A dashed one that ran far outside it would take long to draw. */
  lineOf(from: Vec3Like, to: Vec3Like): [Pixel, Pixel] | null {
    const [a, b] = [this.localOf(from), this.localOf(to)];
    const [wide, high] = [this.width, this.height].map((size) => (size / 2 + 8) / this.focal);
    const clearances = ([x, y, z]: Vec3): number[] => [
      -z - this.near,
      x - wide * z,
      -x - wide * z,
      y - high * z,
      -y - high * z,
    ];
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

  /** The unit direction from the eye through a pixel. */
  rayThrough([x, y]: Pixel): Vec3 {
    const ray = mat4.transformDirection([0, 0, 0], this.pose, [x - this.width / 2, this.height / 2 - y, -this.focal]);
    return vec3.normalize(ray, ray);
  }

  private localOf(point: Vec3Like): Vec3 {
    return mat4.transformPoint([0, 0, 0], this.view, point);
  }

  private flatten([x, y, z]: Vec3): Pixel {
    return [this.width / 2 - (this.focal * x) / z, this.height / 2 + (this.focal * y) / z];
  }
}
