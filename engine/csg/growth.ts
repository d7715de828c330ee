// Faces that are meant to be flush are seldom so to the last bit, which would leave films across doorways. So each
// piece grows or shrinks by some hairs (a hair is the tiny length from `nudgeFor`), and the ledges that this leaves are
// collapsed afterwards.
import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Face } from './flush.ts';
import type { Step } from './recipe.ts';

/** How the pieces of a recipe are moved apart. */
export interface Growth {
  /** By piece, how many hairs its sides move out by. None is more than the number of pieces. */
  readonly hairs: readonly number[];
  /** The solid is eroded along each of these, in units of the largest growth: it is intersected with shifted copies. */
  readonly shifts: readonly Vec3[];
}

/**
 * These are at right angles to each other, and askew to any likely face. A film is at most 2 thick, and whichever way
 * it faces, one of these parts its two copies by more than that. The first is enough for boxes that are not turned.
 */
const SHIFTS: Vec3[] = [
  [1.2113, 1.1371, 1.1135],
  [-1.4817, 1.3166, 0.2674],
  [-0.581, -0.9869, 1.6398],
];
const LEAST_SHIFT = 1.1;
/** How many times further than by growth alone a face may then have moved. */
export const SHIFTED_REACH = 4;

const piecesOf = ({ operand }: Step): number[] => (typeof operand === 'number' ? [operand] : operand.flatMap(piecesOf));

/** Whether a step's pieces could as well be steps of their own. */
const isPlain = ({ operation, operand }: Step): boolean =>
  typeof operand === 'number' ||
  (operation !== 'intersect' && operand.every((step) => step.operation === 'add' && isPlain(step)));

/**
 * The pieces, from the one whose faces should stand least far into the air to the one whose faces should stand
 * furthest. A later step comes last if it fills and first if it empties, so that its faces are the ones kept.
 */
function byProminence(steps: readonly Step[], hole: boolean): { piece: number; hole: boolean }[] {
  const order: ReturnType<typeof byProminence> = [];
  for (const { operation, operand } of steps) {
    const turned = hole !== (operation === 'subtract');
    const own = typeof operand === 'number' ? [{ piece: operand, hole: turned }] : byProminence(operand, turned);
    if ((operation === 'add') === hole) order.unshift(...own);
    else order.push(...own);
  }
  return order;
}

/** `findFlush` is slow for curved pieces, so it is called only at need. */
export function planGrowth(steps: readonly Step[], findFlush: () => Face[]): Growth {
  const carved = new Set(steps.filter((step) => !isPlain(step)).flatMap(piecesOf));
  const flush = carved.size ? findFlush() : [];
  const hairs: number[] = [];
  if (!flush.some(({ piece }) => carved.has(piece))) {
    // Each piece reaches further than all before it, which for one that intersects is to take more away.
    for (const step of steps) {
      for (const piece of piecesOf(step)) hairs[piece] = step.operation === 'intersect' ? -piece : piece;
    }
    return { hairs, shifts: [] };
  }
  // Where a carved operand is flush, no choice of hairs rules out every film and slit. So every face moves towards the
  // air, which leaves no slit, and the shifts remove the films.
  byProminence(steps, false).forEach(({ piece, hole }, rank) => (hairs[piece] = (rank + 1) * (hole ? -1 : 1)));
  const needed = new Set(
    flush.map(({ normal }) => SHIFTS.find((shift) => Math.abs(vec3.dot(shift, normal)) > LEAST_SHIFT)),
  );
  return { hairs, shifts: SHIFTS.filter((shift) => needed.has(shift)) };
}
