import { boxRadius, emptyBox, growBox, type Box } from '../core/box.ts';
import * as mat4 from '../core/mat4.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3Like } from '../core/vec3.ts';
import { boxThrough, holds, isAligned, OUTSIDE, overlaps, without } from '../world/cells.ts';
import type { Cell, CellGraph, Operand, Volume } from '../world/cells.ts';
import { shapeBounds } from '../world/shape.ts';
import type { Piece, Recipe, Step } from './recipe.ts';

/** Faces within this share of the level's radius are flush: holes that touch so are joined, and so are rocks. */
const FLUSH = 1e-6;
/** A cell whose way out is in more parts than this is taken to be open all over. */
const MOST_PARTS = 64;
/** Past this many portals, a walk through them would cost more than it saves. */
const MOST_PORTALS = 40_000;

function volumeOf({ shape, matrix: given }: Piece, origin: Vec3Like): Volume | [] {
  const matrix = given.map((value, i) => value - (origin[i - 12] ?? 0));
  const [inverse, box] = [mat4.identity(), shapeBounds(shape)];
  return mat4.invertAffine(inverse, matrix) ? { matrix, inverse, box, bounds: boxThrough(matrix, box) } : [];
}

function grown({ matrix, inverse, box }: Volume, metres: number): Volume {
  const margins = [0, 1, 2].map((axis) => metres * vec3.length([inverse[axis], inverse[axis + 4], inverse[axis + 8]]));
  const wider = box.map((side, i) => side + (i < 3 ? -1 : 1) * margins[i % 3]) as Box;
  return { matrix, inverse, box: wider, bounds: boxThrough(matrix, wider) };
}

const between = (from: Volume, to: Volume): mat4.Mat4 => mat4.multiply([], to.inverse, from.matrix);

/** Around all that two volumes share, in the axes of the first. */
function sharedBy(own: Volume, other: Volume): Box | undefined {
  const box = boxThrough(between(other, own), other.box);
  if (!overlaps(box, own.box)) return undefined;
  return box.map((side, i) => (i < 3 ? Math.max : Math.min)(side, own.box[i])) as Box;
}

/** Around the parts of a cell that no rock is sure to hold. */
function waysOut(cell: Volume, rocks: readonly Volume[]): Box[] {
  let parts = [cell.box];
  for (const rock of rocks) {
    if (!overlaps(cell.bounds, rock.bounds)) continue;
    const toRock = between(cell, rock);
    parts = isAligned(toRock)
      ? parts.flatMap((part) => without(part, boxThrough(between(rock, cell), rock.box)))
      : parts.filter((part) => !holds(rock.box, boxThrough(toRock, part)));
    if (parts.length > MOST_PARTS) return [cell.box];
  }
  return parts;
}

const piecesOf = (operand: Step['operand']): number[] =>
  typeof operand === 'number' ? [operand] : operand.flatMap((step) => piecesOf(step.operand));

/** The cells and portals of a recipe whose mesh is stored about `origin`. There are none unless it carves a box. */
export function cellsOf({ pieces, steps }: Recipe, origin: Vec3Like): CellGraph | undefined {
  const operands: Operand[] = [];
  // What came before an intersection may be gone, and so is no longer rock.
  let first = 0;
  for (const { operation, operand } of steps) {
    if (operation === 'intersect') first = operands.length;
    for (const volume of piecesOf(operand).flatMap((piece) => volumeOf(pieces[piece], origin))) {
      const kind = typeof operand === 'number' ? pieces[operand].shape.kind : 'other';
      operands.push({ ...volume, operation, kind: kind === 'capsule' ? 'other' : kind });
    }
  }
  const flush = FLUSH * boxRadius(operands.reduce((all, { bounds }) => growBox(all, bounds), emptyBox()));
  const rocks = operands
    .slice(first)
    .flatMap((each) => (each.operation === 'add' && each.kind === 'box' ? grown(each, flush) : []));
  const cells = operands.flatMap((each): Cell | [] =>
    each.operation === 'subtract' ? { ...grown(each, 2 * flush), portals: [] } : [],
  );
  if (!rocks.length || !cells.length) return undefined;

  let count = 0;
  for (const [a, cell] of cells.entries()) {
    for (const box of waysOut(cell, rocks)) cell.portals.push({ box, to: OUTSIDE, twin: 0 });
    for (let b = 0; b < a; b++) {
      const other = cells[b];
      const here = overlaps(cell.bounds, other.bounds) && sharedBy(cell, other);
      const there = here && sharedBy(other, cell);
      if (!here || !there) continue;
      cell.portals.push({ box: here, to: b, twin: other.portals.length });
      other.portals.push({ box: there, to: a, twin: cell.portals.length - 1 });
    }
    if ((count += cell.portals.length) > MOST_PORTALS) return undefined;
  }
  return { cells, rocks, operands };
}
