import { emptyBox, growBox, type BoxLike } from './box.ts';
import { boxesMeet } from './box-queries.ts';
import { selectMiddle } from './select.ts';

const LEAF_ITEMS = 4;

/** Finds the items whose boxes meet another box. It never changes once made. */
export class BoxTree<Item extends { readonly bounds: BoxLike }> {
  readonly #bounds = emptyBox();
  readonly #items: readonly Item[] = [];
  readonly #halves: readonly BoxTree<Item>[] = [];

  constructor(items: readonly Item[]) {
    const bounds = this.#bounds;
    for (const item of items) growBox(bounds, item.bounds);
    if (items.length <= LEAF_ITEMS) {
      this.#items = items;
      return;
    }
    const spans = [0, 1, 2].map((axis) => bounds[axis + 3] - bounds[axis]);
    const axis = spans.indexOf(Math.max(...spans));
    const sorted = [...items];
    const middle = items.length >> 1;
    const keys = Float64Array.from(items, (item) => item.bounds[axis] + item.bounds[axis + 3]);
    selectMiddle(sorted, keys, middle);
    this.#halves = [new BoxTree(sorted.slice(0, middle)), new BoxTree(sorted.slice(middle))];
  }

  /** Adds to `found` those that come within `margin` of a box. */
  near(box: BoxLike, margin: number, found: Item[] = []): Item[] {
    if (!boxesMeet(box, this.#bounds, margin)) return found;
    for (const item of this.#items) if (boxesMeet(box, item.bounds, margin)) found.push(item);
    for (const half of this.#halves) half.near(box, margin, found);
    return found;
  }
}
