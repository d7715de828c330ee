import { clampToBox } from '../../core/box.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import type { Body } from '../../world/body.ts';
import type { CardSubject } from './card-set.ts';

/** Along a subject's longest side. */
const LEAST_TEXELS = 2;
/** In voxels. Nothing counts as nearer than this, so that all gets coarser in the end. */
const NEAREST = 16;
/** In voxels. By then the nearest texels are 64 voxels wide. */
const LEAST_REACH = NEAREST / 64;

const nearest: Vec3 = [0, 0, 0];

/** Chooses the size of each body's texels: about a voxel, and in a full atlas, more with distance. */
export class TexelSizes {
  /** Of the finest bricks. */
  voxel = 0;

  /** In voxels. Texels double at this distance from the eye, and again at twice that. */
  private reach = Infinity;
  private readonly eye: Vec3 = [0, 0, 0];

  get limited(): boolean {
    return this.reach < Infinity;
  }

  get coarsest(): boolean {
    return this.reach <= LEAST_REACH;
  }

  /** In the subject's units. Sides are powers of two, so that copies of about one size share their cards. */
  of(body: Body, { box, scale }: CardSubject): Vec3 | null {
    const { matrix } = body.node;
    const metres = [0, 1, 2].map(
      (axis) => scale[axis] * Math.hypot(matrix[4 * axis], matrix[4 * axis + 1], matrix[4 * axis + 2]),
    );
    const extents = metres.map((unit, axis) => Math.abs(unit) * (box[axis + 3] - box[axis]));
    const longest = Math.max(...extents);
    if (!(longest > 0 && longest < Infinity)) return null;
    const growth = this.limited ? 2 ** Math.max(Math.ceil(Math.log2(this.distanceOf(body) / this.reach)), 0) : 1;
    const side = Math.min(this.voxel * growth, longest / LEAST_TEXELS);
    // A flattened axis has one texel, however short.
    const widest = 2 * Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
    return metres.map((unit) => 2 ** Math.round(Math.log2(Math.min(side / Math.abs(unit), widest * 2 ** 10)))) as Vec3;
  }

  /** Returns whether the eye has gone far enough for sizes to change. */
  follow(eye: Vec3Like): boolean {
    const moved = this.limited && vec3.distance(eye, this.eye) > (this.voxel * Math.max(this.reach, NEAREST)) / 2;
    if (moved || !this.limited) vec3.copy(this.eye, eye);
    return moved;
  }

  coarsen(bodies: readonly Body[]): void {
    this.reach = Math.min(this.reach, this.farthest(bodies)) / 2;
  }

  refine(bodies: readonly Body[]): void {
    this.reach = 2 * this.reach < this.farthest(bodies) ? 2 * this.reach : Infinity;
  }

  private farthest(bodies: readonly Body[]): number {
    return bodies.reduce((most, body) => Math.max(most, this.distanceOf(body)), NEAREST);
  }

  /** In voxels. */
  private distanceOf({ bounds }: Body): number {
    const distance = vec3.distance(this.eye, clampToBox(nearest, this.eye, bounds)) / this.voxel;
    return distance > NEAREST && distance < Infinity ? distance : NEAREST;
  }
}
