import type { Box } from '../../core/box.ts';
import { boxThrough, holds, overlaps, type Operand } from '../../world/cells.ts';

/** A curved shape has flat sides, which lie inside it by less than this share. */
const FACETS = 0.98;

function isWithin({ kind, box: own }: Operand, box: Box): boolean {
  if (kind === 'other' || !holds(own, box)) return false;
  const [x, y, z] = [0, 1, 2].map((axis) => Math.max(-box[axis], box[axis + 3]) / own[axis + 3]);
  return kind === 'box' || Math.hypot(x, kind === 'sphere' ? y : 0, z) < FACETS;
}

/** Whether none of a box of the level is solid. From inside a wall its faces are not drawn, and anything may show. */
export function isSurelyAir(operands: readonly Operand[], box: Box): boolean {
  let isAir = true;
  for (const operand of operands) {
    if (operand.operation === 'intersect' || !overlaps(operand.bounds, box)) continue;
    const own = boxThrough(operand.inverse, box);
    if (operand.operation === 'add') isAir &&= !overlaps(operand.box, own);
    else isAir ||= isWithin(operand, own);
  }
  return isAir;
}
