import { boxCenter, type BoxLike } from '../core/box.ts';
import type { Vec3 } from '../core/vec3.ts';
import { MAX_RESOLUTION } from './settings.ts';

export interface GridParams {
  /** The low corner, in world space. */
  readonly origin: Vec3;
  /** In metres. */
  readonly voxelSize: number;
  /** Voxels along X, Y and Z. */
  readonly dimensions: Vec3;
}

/** Where a grid's samples are: on the corners of its voxels, so that every point of it lies between some. */
export interface Lattice {
  readonly counts: Vec3;
  readonly spacing: number;
  readonly total: number;
}

const sizeOf = (box: BoxLike): Vec3 => [box[3] - box[0], box[4] - box[1], box[5] - box[2]];

/** Rounding must not add a voxel to a length that is a whole number of them. */
const voxelsIn = (length: number, voxelSize: number): number => Math.max(1, Math.ceil(length / voxelSize - 1e-6));

/** A grid from the low corner of a box to just past its high one. */
export function gridOver(box: BoxLike, resolution: number): GridParams {
  const size = sizeOf(box);
  const voxelSize = Math.max(...size) / resolution;
  return { origin: [box[0], box[1], box[2]], voxelSize, dimensions: size.map((x) => voxelsIn(x, voxelSize)) as Vec3 };
}

/** Centred on a box, with air on all sides. A flat scene gets some height. */
export function gridAround(box: BoxLike, resolution: number): GridParams {
  const size = sizeOf(box);
  const padding = Math.ceil(resolution / 20);
  const voxelSize = (Math.max(...size) || 1) / (resolution - 2 * padding);
  const least = Math.ceil(resolution / 4);
  const dimensions = size.map((x) => Math.max(voxelsIn(x, voxelSize) + 2 * padding, least)) as Vec3;
  const origin = boxCenter(box).map((x, axis) => x - (dimensions[axis] * voxelSize) / 2) as Vec3;
  return { origin, voxelSize, dimensions };
}

export const gridHolds = ({ origin, voxelSize, dimensions }: GridParams, box: BoxLike): boolean =>
  origin.every((low, axis) => box[axis] >= low && box[axis + 3] <= low + dimensions[axis] * voxelSize);

export function latticeOf({ voxelSize, dimensions }: GridParams): Lattice {
  // The very finest grid has one corner more than there is room for.
  const stretch = Math.max(1, Math.max(...dimensions) / (MAX_RESOLUTION - 1));
  const counts = dimensions.map((voxels) => voxelsIn(voxels, stretch) + 1) as Vec3;
  return { counts, spacing: voxelSize * stretch, total: counts[0] * counts[1] * counts[2] };
}
