import { emptyBox, transformBox, type Box, type BoxLike } from '../core/box.ts';
import type { Mat4, Mat4Like } from '../core/mat4.ts';

/** A box with axes of its own. `matrix` takes them to the level's, and `inverse` back. */
export interface Volume {
  readonly matrix: Mat4;
  readonly inverse: Mat4;
  readonly box: Box;
  /** Around it, in the level's axes. */
  readonly bounds: Box;
}

/** Where a line of sight can pass from a cell into another. */
export interface Portal {
  /** In the axes of the cell that has it. */
  readonly box: Box;
  /** The cell that it leads to, and which of that one's portals it is there. The open air is `OUTSIDE`. */
  readonly to: number;
  readonly twin: number;
}

export const OUTSIDE = -1;

/** It holds all the air that one shape has carved. */
export interface Cell extends Volume {
  readonly portals: Portal[];
}

/** A shape of the recipe, for telling whether a place is surely air. */
export interface Operand extends Volume {
  readonly operation: 'add' | 'subtract' | 'intersect';
  /** `other` fills some unknown part of its box. */
  readonly kind: 'box' | 'sphere' | 'cylinder' | 'other';
}

/** The air of a carved solid, in the space of its mesh. All air is in some cell, or else outside every rock. */
export interface CellGraph {
  readonly cells: readonly Cell[];
  /** Boxes that are solid but for the cells. */
  readonly rocks: readonly Volume[];
  readonly operands: readonly Operand[];
}

export const overlaps = (a: BoxLike, b: BoxLike): boolean =>
  a[0] <= b[3] && b[0] <= a[3] && a[1] <= b[4] && b[1] <= a[4] && a[2] <= b[5] && b[2] <= a[5];

export const holds = (outer: BoxLike, inner: BoxLike): boolean =>
  [0, 1, 2].every((axis) => outer[axis] <= inner[axis] && inner[axis + 3] <= outer[axis + 3]);

export const boxThrough = (matrix: Mat4Like, box: BoxLike): Box => transformBox(emptyBox(), matrix, box);

/** Whether it takes each axis to an axis, and so a box to a box. */
export const isAligned = (matrix: Mat4Like): boolean =>
  [0, 4, 8].every((at) => {
    const [, second, first] = [0, 1, 2].map((row) => Math.abs(matrix[at + row])).sort((a, b) => a - b);
    return second <= 1e-6 * first;
  });

/** The boxes that are left of one when another is taken out of it. */
export function without(box: Box, hole: BoxLike): Box[] {
  if (!overlaps(box, hole)) return [box];
  const rest: Box = [...box];
  const parts: Box[] = [];
  for (let side = 0; side < 6; side++) {
    if (side < 3 ? rest[side] >= hole[side] : rest[side] <= hole[side]) continue;
    const part: Box = [...rest];
    rest[side] = part[(side + 3) % 6] = hole[side];
    parts.push(part);
  }
  return parts;
}
