import { boxOfPoints, isEmptyBox, type Box } from '../../core/box.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { RoomVolume } from './room-volume.ts';

/** The part of a convex polygon where `side` times a coordinate is at most `limit`: Sutherland and Hodgman, 1974. */
export function clipPolygon(polygon: readonly Vec3[], axis: number, side: number, limit: number): Vec3[] {
  const clipped: Vec3[] = [];
  polygon.forEach((point, i) => {
    const next = polygon[(i + 1) % polygon.length];
    const [here, there] = [side * point[axis] - limit, side * next[axis] - limit];
    if (here <= 0) clipped.push(point);
    if (here * there < 0) clipped.push(vec3.mix([0, 0, 0], point, next, here / (here - there)));
  });
  return clipped;
}

/** The box, in the space of `room`, around what it shares with another. `room` is first grown by `margin`. */
export function overlapOf(room: RoomVolume, other: RoomVolume, margin: number): Box | null {
  const half = room.size.map((length) => Math.max(length / 2 + margin, 0));
  const points: number[] = [];
  for (const face of other.faces()) {
    let polygon = face.map((corner) => room.toLocal(other.toWorld(corner)));
    for (let side = 0; side < 6; side++) polygon = clipPolygon(polygon, side >> 1, side & 1 ? 1 : -1, half[side >> 1]);
    for (const point of polygon) points.push(...point);
  }
  for (let index = 0; index < 8; index++) {
    const corner = half.map((reach, axis) => ((index >> axis) & 1 ? reach : -reach));
    if (other.contains(room.toWorld(corner), 0)) points.push(...corner);
  }
  const box = boxOfPoints(points);
  return isEmptyBox(box) ? null : box;
}
