import { selectMiddle } from '../../core/select.ts';
import type { Vec3Like } from '../../core/vec3.ts';

const LEAF_SIZE = 12;

/**
 * A k-d tree that gives the probes around a point, nearest first, without allocating.
 * Hjaltason and Samet, "Distance browsing in spatial databases", 1999.
 */
export class ProbeTree {
  /** The distance to the probe that `next` last returned. */
  distance = Infinity;

  /** The tree is complete: node `n` has the children `2n` and `2n + 1`, and the root is 1. */
  private readonly firstLeaf: number;
  private readonly boxes: Float64Array;
  /** The probes, leaf by leaf. */
  private readonly order: Uint32Array;
  private readonly point = new Float64Array(3);
  /** A binary heap by squared distance, of probes and of negated nodes. */
  private readonly queued: Int32Array;
  private readonly squares: Float64Array;
  private size = 0;

  constructor(private readonly positions: Float64Array) {
    const count = positions.length / 3;
    this.firstLeaf = 2 ** Math.ceil(Math.log2(Math.max(1, count / LEAF_SIZE)));
    this.boxes = new Float64Array(this.firstLeaf * 12);
    this.order = new Uint32Array(count);
    for (let probe = 0; probe < count; probe++) this.order[probe] = probe;
    this.queued = new Int32Array(count + this.firstLeaf + 1);
    this.squares = new Float64Array(this.queued.length);
    this.build(1, 0, this.firstLeaf, new Float64Array(count));
  }

  /** Starts a walk outwards from a point. */
  search(point: Vec3Like): void {
    for (let axis = 0; axis < 3; axis++) this.point[axis] = point[axis];
    this.size = 0;
    this.push(-1);
  }

  /** The next nearest probe, or -1. */
  next(): number {
    while (this.size) {
      const item = this.queued[0];
      if (item >= 0) this.distance = Math.sqrt(this.squares[0]);
      this.pop();
      if (item >= 0) return item;
      const leaf = -item - this.firstLeaf;
      if (leaf < 0) {
        this.push(2 * item);
        this.push(2 * item - 1);
      } else {
        for (let i = this.leafStart(leaf), end = this.leafStart(leaf + 1); i < end; i++) this.push(this.order[i]);
      }
    }
    return -1;
  }

  private leafStart(leaf: number): number {
    return Math.floor((leaf * this.order.length) / this.firstLeaf);
  }

  private build(node: number, leaf: number, leaves: number, keys: Float64Array): void {
    const { boxes, order, positions } = this;
    const start = this.leafStart(leaf);
    const end = this.leafStart(leaf + leaves);
    let longest = 0;
    let extent = 0;
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = start; i < end; i++) {
        const value = positions[order[i] * 3 + axis];
        if (value < low) low = value;
        if (value > high) high = value;
      }
      boxes[node * 6 + axis] = low;
      boxes[node * 6 + axis + 3] = high;
      if (high - low <= extent) continue;
      extent = high - low;
      longest = axis;
    }
    if (leaves === 1) return;
    const half = leaves / 2;
    for (let i = start; i < end; i++) keys[i - start] = positions[order[i] * 3 + longest];
    selectMiddle(order.subarray(start, end), keys, this.leafStart(leaf + half) - start);
    this.build(2 * node, leaf, half, keys);
    this.build(2 * node + 1, leaf + half, half, keys);
  }

  private push(item: number): void {
    const { boxes, point, positions, queued, squares } = this;
    let square = 0;
    for (let axis = 0; axis < 3; axis++) {
      const at = point[axis];
      const gap =
        item >= 0
          ? positions[item * 3 + axis] - at
          : Math.max(0, boxes[-item * 6 + axis] - at, at - boxes[-item * 6 + axis + 3]);
      square += gap * gap;
    }
    let slot = this.size++;
    for (let parent; slot && squares[(parent = (slot - 1) >> 1)] > square; slot = parent) {
      queued[slot] = queued[parent];
      squares[slot] = squares[parent];
    }
    queued[slot] = item;
    squares[slot] = square;
  }

  private pop(): void {
    const { queued, squares } = this;
    const last = --this.size;
    let slot = 0;
    for (let child = 1; child < last; child = 2 * slot + 1) {
      if (child + 1 < last && squares[child + 1] < squares[child]) child++;
      if (squares[child] >= squares[last]) break;
      queued[slot] = queued[child];
      squares[slot] = squares[child];
      slot = child;
    }
    queued[slot] = queued[last];
    squares[slot] = squares[last];
  }
}
