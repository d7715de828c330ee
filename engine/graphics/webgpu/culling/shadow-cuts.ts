import type { Mat4Like } from '../../../core/mat4.ts';
import { cutWithin, type Cut, type Hierarchy } from '../../../lod/hierarchy.ts';
import type { InstanceTable } from '../../raster/scene/instance-table.ts';
import type { Draw } from '../passes/draw-list.ts';
import { TEXEL_ERROR } from './constants.ts';
import { scaleOf } from '../../raster/scene/scale.ts';

/**
 * Splits a draw of a shadow map's casters by the cut that each instance needs there, and reorders its `slots` to match.
 * A map is seldom redrawn, so one cut for a whole instance costs less than choosing clusters for every tile would.
 */
export function splitByCut(
  { batch, first }: Draw,
  slots: Uint32Array,
  hierarchy: Hierarchy,
  instances: InstanceTable,
  [matrix, side]: readonly [Mat4Like, number],
): Draw[] {
  const { boxes } = instances;
  const errorPerW = (TEXEL_ERROR * 2) / (side * Math.hypot(matrix[0], matrix[4], matrix[8]));
  const byCut = new Map<Cut, number[]>();
  for (const slot of slots) {
    let nearest = matrix[15];
    for (let axis = 0, at = 6 * slot; axis < 3; axis++, at++)
      nearest += matrix[4 * axis + 3] * boxes[at] - Math.abs(matrix[4 * axis + 3]) * boxes[at + 3];
    const cut = cutWithin(hierarchy, (nearest * errorPerW) / scaleOf(instances, slot));
    if (!byCut.get(cut)?.push(slot)) byCut.set(cut, [slot]);
  }
  let end = 0;
  return [...byCut].map(([{ ranges }, own]) => {
    slots.set(own, end);
    const [start, count] = [first + end, own.length];
    end += count;
    const issue = (pass: GPURenderPassEncoder): void => {
      for (let i = 0; i < ranges.length; i += 2) pass.drawIndexed(ranges[i + 1], count, ranges[i], 0, start);
    };
    return { batch, first: start, count, issue };
  });
}
