// What a batch of glass does to the light that crosses it.
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import type { Primitive } from '../../../world/mesh.ts';
import type { Batch } from '../scene/batches.ts';

/** A mesh is taken to be closed if it shows less than this share of its area more to one side than to the other. */
const OPENING = 0.02;

const closedness = new WeakMap<Primitive, boolean>();

/** Whether light that enters by a face leaves by another. The area vectors of such a mesh add up to nothing. */
function isClosed(primitive: Primitive): boolean {
  const known = closedness.get(primitive);
  if (known !== undefined) return known;
  const { positions, indices } = primitive;
  const [sum, first, second] = [0, 1, 2].map((): Vec3 => [0, 0, 0]);
  let area = 0;
  for (let i = 0; i < indices.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const corner = positions[3 * indices[i] + axis];
      first[axis] = positions[3 * indices[i + 1] + axis] - corner;
      second[axis] = positions[3 * indices[i + 2] + axis] - corner;
    }
    area += vec3.length(vec3.cross(first, first, second));
    vec3.addScaled(sum, sum, first, 1);
  }
  const closed = vec3.length(sum) < OPENING * area;
  closedness.set(primitive, closed);
  return closed;
}

/**
 * Which faces tint: 1 for those by which light enters, -1 for those by which it leaves, and 0 for both. A solid tints
 * once, as light enters, so that it also tints what it stands on. Light from a `lamp` inside it only ever leaves.
 */
export function tintingSide({ primitive, style, slots }: Batch, boxes: Float32Array, lamp: Vec3Like | null): number {
  if (style.doubleSided || !isClosed(primitive)) return 0;
  const holds = (slot: number, point: Vec3Like): boolean =>
    [0, 1, 2].every((axis) => Math.abs(point[axis] - boxes[6 * slot + axis]) < boxes[6 * slot + axis + 3]);
  return lamp && slots.some((slot) => holds(slot, lamp)) ? -1 : 1;
}
