// Outlines, each a chain of points.
import type { BoxLike } from '../../../engine/core/box.ts';
import * as mat4 from '../../../engine/core/mat4.ts';
import * as vec3 from '../../../engine/core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../engine/core/vec3.ts';

export type Wire = readonly Vec3Like[];

const RING_SEGMENTS = 48;

export const AXES: readonly Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export const along = (from: Vec3Like, direction: Vec3Like, distance: number): Vec3 =>
  vec3.addScaled([0, 0, 0], from, direction, distance);

/** A circle about an axis of unit length. */
export function ring(middle: Vec3Like, axis: Vec3Like, radius: number): Wire {
  const across = vec3.cross([0, 0, 0], axis, AXES[Math.abs(axis[0]) < 0.9 ? 0 : 1]);
  const other = vec3.cross([0, 0, 0], axis, vec3.normalize(across, across));
  return Array.from({ length: RING_SEGMENTS + 1 }, (_, i) => {
    const angle = (2 * Math.PI * i) / RING_SEGMENTS;
    return along(along(middle, across, radius * Math.cos(angle)), other, radius * Math.sin(angle));
  });
}

export const sphere = (middle: Vec3Like, radius: number): Wire[] => AXES.map((axis) => ring(middle, axis, radius));

export function boxEdges(box: BoxLike, matrix: mat4.Mat4Like): Wire[] {
  const corners = Array.from({ length: 8 }, (_, corner) =>
    mat4.transformPoint(
      [0, 0, 0],
      matrix,
      [0, 1, 2].map((axis) => box[axis + 3 * ((corner >> axis) & 1)]),
    ),
  );
  return corners.flatMap((from, corner) =>
    [1, 2, 4].flatMap((bit) => (corner & bit ? [] : [[from, corners[corner | bit]]])),
  );
}
