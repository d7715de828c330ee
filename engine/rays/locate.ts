import { boxRadius, emptyBox, type Box } from '../core/box.ts';
import { boxesMeet } from '../core/box-queries.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Primitive } from '../world/mesh.ts';

/** Each run of this many indices has a bounding box, since consecutive triangles mostly lie together. */
const RUN = 3 * 64;
/** A curved shape is hit on its true surface, which lies within this share of its radius from its triangles. */
const REACH = 0.01;

const runBoxes = new WeakMap<Primitive, Box[]>();

function boxOfRun({ positions, indices }: Primitive, start: number, end: number): Box {
  const box = emptyBox();
  for (let at = start; at < end; at++) {
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Math.min(box[axis], positions[3 * indices[at] + axis]);
      box[axis + 3] = Math.max(box[axis + 3], positions[3 * indices[at] + axis]);
    }
  }
  return box;
}

/**
 * The triangle that a point of a primitive lies on, as three vertices with their weights. A BLAS keeps no triangle
 * indices, which only see-through surfaces need. Nothing is kept of a primitive that `moves`.
 */
export function locate(primitive: Primitive, point: Vec3, moves: boolean): [vertex: number, weight: number][] {
  const { positions, indices, bounds } = primitive;
  const boxes = runBoxes.get(primitive) ?? [];
  if (!moves) runBoxes.set(primitive, boxes);
  const [spot, reach] = [[...point, ...point], REACH * boxRadius(bounds)];
  const [a, b, c, normal, side] = [0, 1, 2, 3, 4].map((): Vec3 => [0, 0, 0]);
  const cornerAt = (out: Vec3, at: number): Vec3 => {
    for (let axis = 0; axis < 3; axis++) out[axis] = positions[3 * indices[at] + axis] - point[axis];
    return out;
  };
  let found: ReturnType<typeof locate> = [];
  let least = Infinity;
  for (let start = 0; start < indices.length; start += RUN) {
    const end = Math.min(start + RUN, indices.length);
    if (!moves && !boxesMeet((boxes[start / RUN] ??= boxOfRun(primitive, start, end)), spot, reach)) continue;
    for (let at = start; at < end; at += 3) {
      cornerAt(a, at);
      vec3.cross(normal, vec3.subtract(normal, cornerAt(b, at + 1), a), vec3.subtract(side, cornerAt(c, at + 2), a));
      const area = vec3.length(normal);
      const u = vec3.dot(normal, vec3.cross(side, b, c)) / area ** 2;
      const v = vec3.dot(normal, vec3.cross(side, c, a)) / area ** 2;
      // About how far the point is off the triangle's plane, and outside its edges.
      const gap = Math.abs(vec3.dot(normal, a)) / area - Math.min(u, v, 1 - u - v, 0) * Math.sqrt(area);
      if (!(gap < least)) continue;
      least = gap;
      found = [u, v, 1 - u - v].map((weight, corner) => [indices[at + corner], weight]);
    }
  }
  return found;
}
