import type { Mat4Like } from '../../../core/mat4.ts';
import { cutWithin, type Cut, type Hierarchy } from '../../../lod/hierarchy.ts';
import type { InstanceTable } from './instance-table.ts';
import type { Draw } from './batches.ts';
import { scaleOf } from './scale.ts';

/**
 * Splits a draw by the cut that each instance needs in a picture of that matrix and width, to stray by no more than
 * `pixels` there. It reorders the draw's `slots` to match.
 */
export function splitByCut(
  { first }: Pick<Draw, 'first'>,
  slots: Uint32Array,
  hierarchy: Hierarchy,
  instances: InstanceTable,
  [matrix, side]: readonly [Mat4Like, number],
  pixels: number,
): { cut: Cut; first: number; count: number }[] {
  const { boxes } = instances;
  const errorPerW = (pixels * 2) / (side * Math.hypot(matrix[0], matrix[4], matrix[8]));
  const byCut = new Map<Cut, number[]>();
  for (const slot of slots) {
    let nearest = matrix[15];
    for (let axis = 0, at = 6 * slot; axis < 3; axis++, at++)
      nearest += matrix[4 * axis + 3] * boxes[at] - Math.abs(matrix[4 * axis + 3]) * boxes[at + 3];
    const cut = cutWithin(hierarchy, (nearest * errorPerW) / scaleOf(instances, slot));
    if (!byCut.get(cut)?.push(slot)) byCut.set(cut, [slot]);
  }
  let end = 0;
  return [...byCut].map(([cut, own]) => {
    slots.set(own, end);
    end += own.length;
    return { cut, first: first + end - own.length, count: own.length };
  });
}
