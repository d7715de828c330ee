import type { Box, BoxLike } from '../../../core/box.ts';
import { boxesMeet } from '../../../core/box-queries.ts';
import type { Vec3Like } from '../../../core/vec3.ts';

export const contains = (box: BoxLike, point: Vec3Like): boolean =>
  boxesMeet(box, [point[0], point[1], point[2], point[0], point[1], point[2]]);

export const padded = (box: BoxLike, by: number): Box => [
  box[0] - by,
  box[1] - by,
  box[2] - by,
  box[3] + by,
  box[4] + by,
  box[5] + by,
];

/** Cuts a box to another. The result is inside out if they do not overlap. */
export const clipped = (box: Readonly<Box>, to: BoxLike | null): Readonly<Box> =>
  to ? (box.map((value, i) => (i < 3 ? Math.max : Math.min)(value, to[i])) as Box) : box;

export const longestSide = (box: BoxLike): number => Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]);

/** Whether it is at least this wide both ways, and much lower than it is wide. */
export function isBroad(box: BoxLike, width: number): boolean {
  const narrower = Math.min(box[3] - box[0], box[5] - box[2]);
  return narrower >= width && box[4] - box[1] < narrower / 4;
}

/** False for an empty box, and for one so far out that metres are lost in rounding. */
export const isUsable = (box: BoxLike): boolean =>
  boxesMeet(box, box) && Math.max(-box[0], -box[1], -box[2], box[3], box[4], box[5]) < 1e12;
