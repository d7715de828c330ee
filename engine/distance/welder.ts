import type { BoxLike } from '../core/box.ts';

/**
 * Positions are rounded to this many steps across a mesh, since sines and cosines leave the sides of a seam a rounding
 * apart.
 */
const STEPS = 2 ** 20;

export function hashOf(x: number, y: number, z: number): number {
  let hash = Math.imul(x ^ 0x2545f491, 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 15) ^ y, 0xc2b2ae35);
  hash = Math.imul(hash ^ (hash >>> 13) ^ z, 0x27d4eb2f);
  return hash ^ (hash >>> 16);
}

/** Gives one number to vertices at the same place, which exporters split along creases, and groups those numbers. */
export class Welder {
  private readonly scale: number;
  /** An open hash table of ids, each plus one. */
  private readonly table: Int32Array;
  private readonly places: Int32Array;
  private readonly parents: Int32Array;
  private count = 0;

  constructor(
    private readonly bounds: BoxLike,
    vertices: number,
  ) {
    this.scale = STEPS / (Math.max(bounds[3] - bounds[0], bounds[4] - bounds[1], bounds[5] - bounds[2]) || 1);
    this.table = new Int32Array(2 ** Math.ceil(Math.log2(2 * vertices + 2)));
    this.places = new Int32Array(3 * vertices);
    this.parents = new Int32Array(vertices);
  }

  idOf(positions: Float32Array, at: number): number {
    const { table, places, bounds, scale } = this;
    // The rounding does not turn at a half, since round numbers fall there.
    const x = Math.floor((positions[at] - bounds[0]) * scale + 0.382);
    const y = Math.floor((positions[at + 1] - bounds[1]) * scale + 0.382);
    const z = Math.floor((positions[at + 2] - bounds[2]) * scale + 0.382);
    for (let probe = hashOf(x, y, z); ; probe++) {
      const slot = probe & (table.length - 1);
      let id = table[slot] - 1;
      if (id < 0) {
        id = this.count++;
        table[slot] = id + 1;
        this.parents[id] = id;
        places[3 * id] = x;
        places[3 * id + 1] = y;
        places[3 * id + 2] = z;
        return id;
      }
      if (places[3 * id] === x && places[3 * id + 1] === y && places[3 * id + 2] === z) return id;
    }
  }

  join(a: number, b: number): void {
    const first = this.groupOf(a);
    const second = this.groupOf(b);
    this.parents[Math.max(first, second)] = Math.min(first, second);
  }

  groupOf(id: number): number {
    const { parents } = this;
    while (parents[id] !== id) id = parents[id] = parents[parents[id]];
    return id;
  }
}
