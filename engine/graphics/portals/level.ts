import { emptyBox, growBox, transformBox, type Box } from '../../core/box.ts';
import * as mat4 from '../../core/mat4.ts';
import type { Body } from '../../world/body.ts';
import { boxThrough, holds, OUTSIDE, overlaps, type CellGraph } from '../../world/cells.ts';
import { coverBox } from '../views/cover-box.ts';
import { frustumOf, touchesBox, WHOLE_VIEW, type Frustum, type Rect } from '../views/frustum.ts';
import { isSurelyAir } from './air.ts';
import { isShutBetween, leafIn } from './doors.ts';

/** For each cell that may be seen, the open air included: through what part of the view, and by which ways in. */
export type Reached = Map<number, { readonly rect: Rect; readonly entries: Set<Box> }>;

/** A cell, and the part of it by which lines of sight come in. */
interface Way {
  readonly cell: number;
  readonly entry?: Box;
  readonly rect: Rect;
}

const frustum = new Float64Array(24);
const around = emptyBox();

const middleAndHalf = (box: Box): number[] => box.map((side, i) => (i < 3 ? side + box[i + 3] : side - box[i - 3]) / 2);

/** Grows `rect`, and returns whether it had to. */
function widen(rect: Rect, other: Rect): boolean {
  const before = rect.join();
  other.forEach((side, i) => (rect[i] = (i < 2 ? Math.min : Math.max)(rect[i], side)));
  return rect.join() !== before;
}

/** What is left of `rect` through a box, with a `margin` about that. */
function narrowed(rect: Rect, matrix: mat4.Mat4, box: Box, margin: number): Rect | undefined {
  const centred = middleAndHalf(box);
  // A portal that is nearer than the near plane still leads on.
  if (!touchesBox(frustumOf(frustum, matrix, rect).fill(0, 16), centred, 0)) return undefined;
  const cover: Rect = [1, 1, -1, -1];
  coverBox(cover, matrix, centred, 0);
  return cover.map((side, i) => (i < 2 ? Math.max(side - margin, rect[i]) : Math.min(side + margin, rect[i]))) as Rect;
}

/** A carved solid with its doors, as they stand. It is replaced when any of them changes. */
export class Level {
  readonly #toLevel = mat4.identity();
  readonly #leaves = new Map<number, Box[]>();
  /** The portals by which the open air leads in. */
  readonly #waysIn: { cell: number; box: Box }[];

  constructor(
    readonly body: Body,
    private readonly graph: CellGraph,
    private readonly leaves: readonly Body[],
  ) {
    mat4.invertAffine(this.#toLevel, body.node.matrix);
    this.#waysIn = graph.cells.flatMap(({ portals }, cell) =>
      portals.flatMap(({ box, to }) => (to === OUTSIDE ? { cell, box } : [])),
    );
  }

  /** Whether all that closes its cells casts shadows, so that light goes only where sight does. */
  get stopsLight(): boolean {
    return [this.body, ...this.leaves].every(({ flags }) => flags.shadows);
  }

  /**
   * Walks the portals from an `eye`, which is a box in the world, through the view that `matrix` gives of the world. With
   * a `margin` of 2 nothing narrows that view. It gives nothing if the eye may be in a wall.
   */
  flood(eye: Box, matrix: mat4.Mat4, margin: number): Reached | undefined {
    const { cells, operands } = this.graph;
    const start = boxThrough(this.#toLevel, eye);
    if (!isSurelyAir(operands, start) || this.leaves.some(({ bounds }) => overlaps(bounds, eye))) return undefined;
    const view = mat4.multiply([], matrix, this.body.node.matrix);
    const due: Way[] = cells.flatMap(({ bounds, inverse, box }, cell) => {
      const entry = overlaps(bounds, start) && boxThrough(inverse, start);
      return entry && overlaps(entry, box) ? { cell, entry, rect: [...WHOLE_VIEW] } : [];
    });
    if (!this.#isInRock(start)) due.push({ cell: OUTSIDE, rect: [...WHOLE_VIEW] });

    const reached: Reached = new Map();
    const entered = new Map<Box | undefined, Rect>();
    const pass = (rect: Rect, owner: number, box: Box, cell: number, entry?: Box): void => {
      const through = narrowed(rect, mat4.multiply([], view, cells[owner].matrix), box, margin);
      if (through) due.push({ cell, entry, rect: through });
    };
    for (const { cell, entry, rect: more } of due) {
      const rect = entered.get(entry) ?? [1, 1, -1, -1];
      if (!widen(rect, more)) continue;
      entered.set(entry, rect);
      const seen = reached.get(cell) ?? { rect: [...rect], entries: new Set() };
      reached.set(cell, seen);
      widen(seen.rect, rect);
      if (entry) seen.entries.add(entry);
      if (!entry) for (const way of this.#waysIn) pass(rect, way.cell, way.box, way.cell, way.box);
      else {
        for (const { box, to, twin } of cells[cell].portals) {
          if (box !== entry && !isShutBetween(cells[cell], this.#leavesIn(cell), entry, box))
            pass(rect, cell, box, to, cells[to]?.portals[twin].box);
        }
      }
    }
    return reached;
  }

  /** Whether two floods share any air. A shut door parts a cell in two. */
  meet(one: Reached, other: Reached): boolean {
    return [...one].some(([cell, { entries }]) => {
      const theirs = other.get(cell)?.entries;
      if (!theirs || cell === OUTSIDE) return Boolean(theirs);
      const isOpen = (a: Box, b: Box): boolean => !isShutBetween(this.graph.cells[cell], this.#leavesIn(cell), a, b);
      return [...entries].some((a) => [...theirs].some((b) => isOpen(a, b)));
    });
  }

  /** A test of boxes, each a middle and a half size, in the space of `matrix`. That is the world's, less `origin`. */
  sightOf(
    reached: Reached,
    matrix: mat4.Mat4,
    origin: ArrayLike<number>,
  ): (boxes: ArrayLike<number>, at: number) => boolean {
    const views = [...reached].map(([cell, { rect }]): [Box | undefined, Frustum] => [
      this.graph.cells[cell]?.bounds,
      frustumOf(new Float64Array(24), matrix, rect),
    ]);
    const inside = views.reduce((all, [bounds]) => (bounds ? growBox(all, bounds) : all), emptyBox());
    const [box, seesOut] = [emptyBox(), reached.has(OUTSIDE)];
    return (boxes, at) => {
      for (let axis = 0; axis < 3; axis++) {
        const middle = boxes[at + axis];
        const half = boxes[at + axis + 3] + 1e-6 * (Math.abs(middle) + boxes[at + axis + 3]);
        box[axis] = middle + origin[axis] - half;
        box[axis + 3] = middle + origin[axis] + half;
      }
      transformBox(around, this.#toLevel, box);
      if (!seesOut && !overlaps(inside, around)) return false;
      return views.some(
        ([bounds, planes]) =>
          (bounds ? overlaps(bounds, around) : !this.#isInRock(around)) && touchesBox(planes, boxes, at),
      );
    };
  }

  /** Whether a box of the level is well within one rock. What lies on that rock's face is not. */
  #isInRock(box: Box): boolean {
    return this.graph.rocks.some(
      (rock) =>
        holds(rock.bounds, box) &&
        holds(
          rock.box.map((side) => side * 0.9999),
          boxThrough(rock.inverse, box),
        ),
    );
  }

  #leavesIn(cell: number): Box[] {
    if (!this.#leaves.has(cell))
      this.#leaves.set(
        cell,
        this.leaves.flatMap((leaf) => leafIn(this.graph.cells[cell], leaf, this.#toLevel)),
      );
    return this.#leaves.get(cell) as Box[];
  }
}
