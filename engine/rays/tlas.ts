import { buildBvh } from './build-bvh.ts';
import { kernelModule, type Block, type Kernel } from './kernel.ts';
import { NODE_CHILDREN, NODE_PARENT, NODE_WORDS } from './layout.ts';

export interface Leaf {
  /** The address of the instance that the kernel tests. */
  readonly address: number;
  /** Low x, high x, low y, high y, low z, high z, as in a node's rows. */
  readonly box: Float32Array;
  /** The index of the word that starts its lane in a node, while it is in the tree. */
  slot: number;
  /** How far it has moved or grown since its place in the tree was chosen. */
  drift: number;
}

/** The kernel's stack allows 64 levels. */
const MAX_DEPTH = 60;
const EMPTY = Float32Array.of(Infinity, -Infinity, Infinity, -Infinity, Infinity, -Infinity);
const merged = new Float32Array(6);

const nodeOf = (slot: number): number => slot & ~3;

/**
 * The top-level acceleration structure (TLAS): a four-wide BVH over the bodies, in the kernel's memory. A leaf
 * is added, moved or removed by editing one path. It is rebuilt only when the leaves have doubled in number, or a path
 * has grown too long.
 */
export class Tlas {
  /** How many times it has been built from scratch. */
  builds = 0;

  readonly #leaves = new Map<number, Leaf>();
  #block: Block;
  #spareNodes: number[] = [];
  #stale = true;

  constructor(private readonly kernel: Kernel) {
    this.#block = kernel.allocate(1);
  }

  /** The root's address, once every edit is in place. */
  settle(): number {
    if (this.#stale) this.#rebuild();
    return this.#block.address;
  }

  /** Adds a leaf, or follows a change of its box. */
  place(leaf: Leaf): void {
    if (!this.#stale && this.#leaves.has(leaf.address) && this.#nudge(leaf)) return;
    this.remove(leaf);
    leaf.drift = 0;
    this.#leaves.set(leaf.address, leaf);
    if (!this.#stale) this.#insert(leaf);
  }

  remove(leaf: Leaf): void {
    if (!this.#leaves.delete(leaf.address) || this.#stale) return;
    const { words } = this.kernel;
    let { slot } = leaf;
    this.#write(slot, 0, EMPTY);
    const node = nodeOf(slot);
    const parent = words[node + NODE_PARENT];
    let children = 0;
    for (let lane = node; lane < node + 4; lane++) {
      if (!words[lane + NODE_CHILDREN]) continue;
      children++;
      slot = lane;
    }
    if (parent && children === 1) {
      this.#write(parent, words[slot + NODE_CHILDREN], this.#boxAround(node));
      this.#spareNodes.push(node);
      slot = parent;
    }
    this.#refitAbove(slot);
  }

  /** A leaf keeps its neighbours until it has drifted by its own size. Returns false when it needs new ones. */
  #nudge(leaf: Leaf): boolean {
    const { box, slot } = leaf;
    let shift = 0;
    for (let row = 0; row < 6; row++) shift = Math.max(shift, Math.abs(box[row] - this.kernel.floats[slot + row * 4]));
    leaf.drift += shift;
    if (leaf.drift > box[1] - box[0] + (box[3] - box[2]) + (box[5] - box[4])) return false;
    this.#write(slot, ~leaf.address, box);
    this.#refitAbove(slot);
    return true;
  }

  /** Goes down by the child whose area grows least: Goldsmith and Salmon, "Automatic creation of object hierarchies". */
  #insert(leaf: Leaf): void {
    const { words, floats } = this.kernel;
    const { box } = leaf;
    const root = this.#block.address / 4;
    let node = root;
    for (let depth = 0; depth < MAX_DEPTH; depth++) {
      let best = node;
      let bestGrowth = Infinity;
      for (let slot = node; slot < node + 4; slot++) {
        const x = Math.max(floats[slot + 4], box[1]) - Math.min(floats[slot], box[0]);
        const y = Math.max(floats[slot + 12], box[3]) - Math.min(floats[slot + 8], box[2]);
        const z = Math.max(floats[slot + 20], box[5]) - Math.min(floats[slot + 16], box[4]);
        let growth = x * y + (x + y) * z;
        // Pairing with a leaf adds a whole node; going into a node only adds to its area.
        if (words[slot + NODE_CHILDREN] > 0) {
          const width = floats[slot + 4] - floats[slot];
          const height = floats[slot + 12] - floats[slot + 8];
          growth -= width * height + (width + height) * (floats[slot + 20] - floats[slot + 16]);
        }
        if (growth < bestGrowth) {
          bestGrowth = growth;
          best = slot;
        }
      }
      const child = words[best + NODE_CHILDREN];
      if (child > 0) {
        node = root + child / 4;
        continue;
      }
      if (child < 0) {
        const added = this.#spareNodes.pop();
        if (!added) break;
        for (let lane = 1; lane < 4; lane++) this.#write(added + lane, 0, EMPTY);
        this.#write(added, child, this.#leaves.get(~child)!.box);
        this.#write(best, (added - root) * 4, EMPTY);
        best = added + 1;
      }
      this.#write(best, ~leaf.address, box);
      return this.#refitAbove(best);
    }
    this.#stale = true;
  }

  #rebuild(): void {
    const leaves = [...this.#leaves.values()];
    const built = buildBvh(kernelModule(), leaves.length, null, (input) => {
      for (let index = 0; index < leaves.length; index++) {
        const { box } = leaves[index];
        for (let row = 0; row < 6; row++) input[index * 8 + (row & 1) * 4 + (row >> 1)] = box[row];
      }
    });
    // Every node but the root has two children or more, so there are never more nodes than leaves.
    const capacity = (2 * leaves.length + 8) * NODE_WORDS;
    this.#block = this.kernel.replace(this.#block, capacity * 4);
    const { words } = this.kernel;
    const root = this.#block.address / 4;
    words.set(built, root);
    words[root + NODE_PARENT] = 0;
    this.#spareNodes = [];
    for (let node = root; node < root + capacity; node += NODE_WORDS) {
      if (node >= root + built.length) this.#spareNodes.push(node);
      else {
        for (let slot = node; slot < node + 4; slot++) {
          const child = words[slot + NODE_CHILDREN];
          this.#link(slot, child < 0 ? ~leaves[~child].address : child);
        }
      }
    }
    this.#stale = false;
    this.builds++;
  }

  #link(slot: number, child: number): void {
    const { words } = this.kernel;
    words[slot + NODE_CHILDREN] = child;
    if (child < 0) this.#leaves.get(~child)!.slot = slot;
    if (child > 0) words[(this.#block.address + child) / 4 + NODE_PARENT] = slot;
  }

  #write(slot: number, child: number, box: Float32Array): void {
    this.#link(slot, child);
    for (let row = 0; row < 6; row++) this.kernel.floats[slot + row * 4] = box[row];
  }

  #boxAround(node: number): Float32Array {
    const { floats } = this.kernel;
    for (let row = 0, at = node; row < 6; row += 2, at += 8) {
      merged[row] = Math.min(floats[at], floats[at + 1], floats[at + 2], floats[at + 3]);
      merged[row + 1] = Math.max(floats[at + 4], floats[at + 5], floats[at + 6], floats[at + 7]);
    }
    return merged;
  }

  #refitAbove(slot: number): void {
    const { words, floats } = this.kernel;
    for (let parent, changed = true; changed && (parent = words[nodeOf(slot) + NODE_PARENT]); slot = parent) {
      const box = this.#boxAround(nodeOf(slot));
      changed = false;
      for (let row = 0; row < 6; row++) {
        changed ||= floats[parent + row * 4] !== box[row];
        floats[parent + row * 4] = box[row];
      }
    }
  }
}
