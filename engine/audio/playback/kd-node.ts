import { RolloffBounds, type DistanceModel } from '../../acoustics/direct/rolloff.ts';
import type { Rank } from '../../core/ranking.ts';
import { selectMiddle } from '../../core/select.ts';
import type { Vec3 } from '../../core/vec3.ts';

/** What the k-d tree needs of a sound. It must be inserted again whenever any of this changes. */
export interface KdItem<Self extends KdItem<Self>> {
  kdLeaf: KdNode<Self> | null;
  readonly place: Readonly<Vec3>;
  readonly settings: DistanceModel & { readonly priority: number };
  /** Its amplitude before distance and walls. */
  readonly volume: number;
}

/** Larger leaves take less memory, and smaller ones less time to search. */
const LEAF_SIZE = 24;

/** A subtree is built again when one side holds more than this share of it. */
const LOPSIDED = 0.8;

// A node's bounds are the two corners of its box, then the greatest priority and `RolloffBounds` of any item in it.
const [PRIORITY, RANGE, PEAK, CARRY] = [6, 7, 8, 9];

const envelope = new RolloffBounds();

/** A node of a k-d tree of sounds, which knows how loud anything in it can be at a point. */
export class KdNode<T extends KdItem<T>> {
  /** A leaf has items, and any other node has two halves. */
  items: T[] | null = [];
  low: KdNode<T> | null = null;
  high: KdNode<T> | null = null;
  count = 0;

  private axis = 0;
  private split = 0;
  private stale = true;
  private readonly bounds = [NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN];

  constructor(private readonly parent: KdNode<T> | null) {}

  /** Puts a sound in the right leaf below it, taking it from where it was. */
  insert(item: T): void {
    const leaf = this.leafAt(item.place);
    if (item.kdLeaf === leaf) return leaf.grow(0);
    item.kdLeaf?.evict(item);
    (leaf.items as T[]).push(item);
    item.kdLeaf = leaf;
    leaf.grow(1);
  }

  /** Takes a sound out of this leaf. */
  evict(item: T): void {
    const items = this.items as T[];
    items[items.lastIndexOf(item)] = items[items.length - 1];
    items.pop();
    item.kdLeaf = null;
    this.grow(-1);
  }

  /** Restores its shape and its bounds, at a cost that follows what has changed. */
  settle(): void {
    if (!this.stale) return;
    const { low, high, count } = this;
    if (low && high && (count <= LEAF_SIZE / 2 || Math.max(low.count, high.count) > LOPSIDED * count))
      this.adopt(this.gather([]));
    if (this.items) this.fitItems(this.items);
    if (this.items && count > LEAF_SIZE) this.divide(this.items);
    if (this.low && this.high) {
      this.low.settle();
      this.high.settle();
      const a = this.low.bounds;
      const b = this.high.bounds;
      for (let i = 0; i < a.length; i++) this.bounds[i] = i < 3 ? Math.min(a[i], b[i]) : Math.max(a[i], b[i]);
    }
    this.stale = false;
  }

  /** Writes the best rank that anything in it could have at a listener. Returns false if nothing reaches that far. */
  rankAt(listener: Readonly<Vec3>, out: Rank): boolean {
    const { bounds } = this;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++)
      squared += Math.max(bounds[axis] - listener[axis], listener[axis] - bounds[axis + 3], 0) ** 2;
    const distance = Math.sqrt(squared);
    out.priority = bounds[PRIORITY];
    out.level = distance * bounds[PEAK] > bounds[CARRY] ? bounds[CARRY] / distance : bounds[PEAK];
    return distance < bounds[RANGE];
  }

  private leafAt(position: Readonly<Vec3>): KdNode<T> {
    const half = position[this.axis] < this.split ? this.low : this.high;
    return half ? half.leafAt(position) : this;
  }

  private grow(by: number): void {
    this.count += by;
    this.stale = true;
    this.parent?.grow(by);
  }

  private gather(all: T[]): T[] {
    for (const item of this.items ?? []) all.push(item);
    this.low?.gather(all);
    this.high?.gather(all);
    return all;
  }

  private adopt(items: T[]): this {
    this.items = items;
    this.count = items.length;
    this.low = this.high = null;
    for (const item of items) item.kdLeaf = this;
    return this;
  }

  /** Splits at the median, so that even sounds that are all in one place make a balanced tree. */
  private divide(items: T[]): void {
    const { bounds } = this;
    const extents = [0, 1, 2].map((axis) => bounds[axis + 3] - bounds[axis]);
    const axis = Math.max(extents.indexOf(Math.max(...extents)), 0);
    const keys = new Float64Array(items.length);
    for (let i = 0; i < keys.length; i++) keys[i] = items[i].place[axis];
    const middle = items.length >> 1;
    selectMiddle(items, keys, middle);
    this.axis = axis;
    this.split = keys[middle];
    this.low = new KdNode(this).adopt(items.slice(0, middle));
    this.high = new KdNode(this).adopt(items.slice(middle));
    this.items = null;
  }

  private fitItems(items: readonly T[]): void {
    const { bounds } = this;
    for (let i = 0; i < bounds.length; i++) bounds[i] = i < 3 ? Infinity : -Infinity;
    for (let i = 0; i < items.length; i++) {
      const { place: position, settings, volume } = items[i];
      envelope.enclose(settings);
      // `Math.min` would let one sound at NaN spoil the box and hide the rest.
      for (let axis = 0; axis < 3; axis++) {
        if (position[axis] < bounds[axis]) bounds[axis] = position[axis];
        if (position[axis] > bounds[axis + 3]) bounds[axis + 3] = position[axis];
      }
      bounds[PRIORITY] = Math.max(bounds[PRIORITY], settings.priority);
      bounds[RANGE] = Math.max(bounds[RANGE], envelope.range);
      bounds[PEAK] = Math.max(bounds[PEAK], volume * envelope.peak);
      bounds[CARRY] = Math.max(bounds[CARRY], volume && volume * envelope.carry);
    }
  }
}
