import type { Box } from '../../core/box.ts';
import * as mat4 from '../../core/mat4.ts';
import type { Body } from '../../world/body.ts';
import { boxThrough, isAligned, overlaps, without, type Cell } from '../../world/cells.ts';
import { shapeBounds } from '../../world/shape.ts';
import type { Material } from '../materials/material.ts';

/** In metres. A gap this narrow comes of rounding. */
const HAIR = 1e-4;

export const isOpaque = ({ alphaMode, transmission }: Material): boolean => alphaMode === 'opaque' && !transmission;

/** A door's leaf that is known to fill its box. What a modelled one covers is left for the GPU to find. */
export const isSolidLeaf = (body: Body): boolean =>
  Boolean(body.hinged) &&
  body.geometry.kind === 'box' &&
  body.node.shown &&
  body.flags.visible &&
  isOpaque(body.materialOf(0));

/** A leaf's box in a cell's axes, if it touches that cell and is square to it. `toLevel` is from the world. */
export function leafIn(cell: Cell, { node, geometry }: Body, toLevel: mat4.Mat4): Box[] {
  const toCell = mat4.multiply([], cell.inverse, toLevel);
  const matrix = mat4.multiply([], toCell, node.matrix);
  if (geometry.kind !== 'box' || !isAligned(matrix)) return [];
  const box = boxThrough(matrix, shapeBounds(geometry)).map(
    (side, i) => side + (i < 3 ? -HAIR : HAIR) * Math.hypot(toCell[i % 3], toCell[4 + (i % 3)], toCell[8 + (i % 3)]),
  ) as Box;
  return overlaps(box, cell.box) ? [box] : [];
}

/** Whether leaves fill a whole cross-section of a cell between two places in it. */
export function isShutBetween({ box }: Cell, leaves: readonly Box[], a: Box, b: Box): boolean {
  return [0, 1, 2].some((axis) => {
    const [low, high] = [Math.min(a[axis + 3], b[axis + 3]), Math.max(a[axis], b[axis])];
    return leaves.some((leaf) => {
      const section: Box = [...box];
      section[axis] = section[axis + 3] = Math.max(low, leaf[axis]);
      return (
        section[axis] <= high &&
        !leaves.reduce((open, each) => open.flatMap((part) => without(part, each)), [section]).length
      );
    });
  });
}
