import { boxCenter, boxRadius } from '../core/box.ts';
import type { Mesh } from '../world/mesh.ts';
import { SINGLE_ERROR } from './assembly/rounding.ts';
import { buildBvh } from './build-bvh.ts';
import { kernelModule } from './kernel.ts';
import { NODE_CHILDREN, PACKET_PARTS } from './layout.ts';

/** A BLAS whose topology serves every pose of one mesh, so that a new pose only refits its boxes. */
class RefittedBlas {
  readonly words: Int32Array;

  readonly #floats: Float32Array;
  /** Five numbers a lane of a leaf: its place in the words, its part, and where each corner's position is. */
  readonly #lanes: Int32Array;

  constructor({ primitives, bounds }: Mesh) {
    const triangles: number[] = [];
    primitives.forEach(({ mode, indices }, part) => {
      for (let at = 0; mode === 'triangles' && at + 2 < indices.length; at += 3)
        triangles.push(part, 3 * indices[at], 3 * indices[at + 1], 3 * indices[at + 2]);
    });
    const positions = primitives.map((primitive) => primitive.positions);
    const beyond = bounds.slice(3).map((high) => high + boxRadius(bounds) + 1e-20);
    // Each triangle's number goes in place of its part, to learn where the builder puts it. Every coordinate is
    // moved below 0, which tells a spare lane from a triangle's number.
    this.words = buildBvh(kernelModule(), triangles.length / 4, 0, (input) => {
      for (let from = 0, to = 0; from < triangles.length; from += 4, to += 10) {
        const points = positions[triangles[from]];
        for (let i = 0; i < 9; i++)
          input[to + i] = points[triangles[from + 1 + Math.floor(i / 3)] + (i % 3)] - beyond[i % 3];
        input[to + 9] = from / 4;
      }
    }).slice();
    this.#floats = new Float32Array(this.words.buffer);
    const lanes: number[] = [];
    this.#listLanes(0, triangles, lanes);
    this.#lanes = Int32Array.from(lanes);
  }

  fit({ primitives, bounds }: Mesh): void {
    const floats = this.#floats;
    const lanes = this.#lanes;
    const positions = primitives.map((primitive) => primitive.positions);
    const [x, y, z] = boxCenter(bounds);
    for (let lane = 0; lane < lanes.length; lane += 5) {
      const points = positions[lanes[lane + 1]];
      for (let corner = 0, at = lanes[lane]; corner < 3; corner++, at += 12) {
        const from = lanes[lane + 2 + corner];
        floats[at] = points[from] - x;
        floats[at + 4] = points[from + 1] - y;
        floats[at + 8] = points[from + 2] - z;
      }
    }
    this.#fitNode(0, boxRadius(bounds) * SINGLE_ERROR);
  }

  #listLanes(node: number, triangles: readonly number[], lanes: number[]): void {
    const { words } = this;
    const floats = this.#floats;
    for (const child of words.subarray(node + NODE_CHILDREN, node + NODE_CHILDREN + 4)) {
      if (child > 0) this.#listLanes(child / 4, triangles, lanes);
      if (child >= 0) continue;
      const packet = ~child / 4;
      const first = 4 * floats[packet + PACKET_PARTS];
      for (let at = packet; at < packet + 4; at++) {
        // A spare lane repeats one corner, and no ray hits a point. The builder gives it that corner's x for a part.
        const isSpare = floats[at + PACKET_PARTS] < 0;
        const from = isSpare ? first : 4 * floats[at + PACKET_PARTS];
        lanes.push(at, triangles[from], ...[1, 2, 3].map((corner) => triangles[from + (isSpare ? 1 : corner)]));
        floats[at + PACKET_PARTS] = triangles[from];
      }
    }
  }

  #fitNode(node: number, padding: number): void {
    const { words } = this;
    const floats = this.#floats;
    for (let slot = node; slot < node + 4; slot++) {
      const child = words[slot + NODE_CHILDREN];
      if (!child) continue;
      if (child > 0) this.#fitNode(child / 4, padding);
      for (let axis = 0; axis < 3; axis++) {
        let low = Infinity;
        let high = -Infinity;
        if (child > 0) {
          for (let lane = 0, row = child / 4 + 8 * axis; lane < 4; lane++) {
            low = Math.min(low, floats[row + lane]);
            high = Math.max(high, floats[row + 4 + lane]);
          }
        } else {
          for (let i = 0, row = ~child / 4 + 4 * axis; i < 12; i++) {
            const value = floats[row + 12 * (i >> 2) + (i & 3)];
            low = Math.min(low, value - padding);
            high = Math.max(high, value + padding);
          }
        }
        floats[slot + 8 * axis] = low;
        floats[slot + 8 * axis + 4] = high;
      }
    }
  }
}

const trees = new WeakMap<Mesh, RefittedBlas>();

/** The BLAS of a pose of `rest`. The result lasts until the next call. */
export function refitBlas(rest: Mesh, posed: Mesh): Int32Array {
  const tree = trees.get(rest) ?? new RefittedBlas(posed);
  trees.set(rest, tree);
  tree.fit(posed);
  return tree.words;
}
