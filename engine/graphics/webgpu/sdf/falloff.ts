import type { BoxLike } from '../../../core/box.ts';
import { clampToBox } from '../../../core/box-queries.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';

/** How many times coarser the nearest things can get. */
export const MOST_NEAR_GROWTH = 64;

const closest: Vec3 = [0, 0, 0];

/** How a store that is full gives up detail: the farthest first. Distances are in voxels. */
export class Falloff {
  /** The side of a voxel of the finest bricks, in metres. */
  voxel = 0;

  /** Sizes double at this distance from the eye, and again at twice that. */
  private reach = Infinity;
  private readonly eye: Vec3 = [0, 0, 0];

  /** Nothing counts as nearer than `nearest`, so that all gets coarser in the end. */
  constructor(private readonly nearest: number) {}

  get limited(): boolean {
    return this.reach < Infinity;
  }

  get coarsest(): boolean {
    return this.reach <= this.nearest / MOST_NEAR_GROWTH;
  }

  distanceOf(bounds: BoxLike): number {
    const distance = vec3.distance(this.eye, clampToBox(closest, this.eye, bounds)) / this.voxel;
    return distance > this.nearest && distance < Infinity ? distance : this.nearest;
  }

  /** A power of two. */
  growthAt(distance: number): number {
    return 2 ** Math.max(Math.ceil(Math.log2(distance / this.reach)), 0);
  }

  /** Returns whether the eye has gone far enough for sizes to change. */
  follow(eye: Vec3Like): boolean {
    const stride = (this.voxel * Math.max(this.reach, this.nearest)) / 2;
    const moved = this.limited && vec3.distance(eye, this.eye) > stride;
    if (moved || !this.limited) vec3.copy(this.eye, eye);
    return moved;
  }

  coarsen(things: readonly { readonly bounds: BoxLike }[]): void {
    this.reach = Math.min(this.reach, this.farthest(things)) / 2;
  }

  refine(things: readonly { readonly bounds: BoxLike }[]): void {
    this.reach = 2 * this.reach < this.farthest(things) ? 2 * this.reach : Infinity;
  }

  private farthest(things: readonly { readonly bounds: BoxLike }[]): number {
    return things.reduce((most, { bounds }) => Math.max(most, this.distanceOf(bounds)), this.nearest);
  }
}
