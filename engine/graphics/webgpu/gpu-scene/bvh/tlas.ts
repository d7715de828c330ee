import { emptyBox, type Box, type BoxLike } from '../../../../core/box.ts';
import { LazyModule } from '../../../../core/lazy-module.ts';
import type { Vec3Like } from '../../../../core/vec3.ts';
import { computePipeline } from '../../device/compute.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { withRoom } from '../../../../core/with-room.ts';
import type { Range } from './arena.ts';
import code from './build/body-leaves.wgsl';
import { BvhBuild } from './build/bvh-build.ts';
import type { TlasRefit } from './build/refit.ts';
import { EMPTY_LINK, NODE, type Stores } from './stores.ts';

/** A smaller tree is built in one dispatch, so its scene never fetches the code that refits. */
const LEAST_TO_REFIT = 256;
const refitCode = new LazyModule(() => import('./build/refit.ts'));

/**
 * The top-level acceleration structure (TLAS): a BVH over the bodies that are shown, each known by its first instance.
 * It is refitted when a few of them move, and otherwise built anew.
 */
export class Tlas {
  /** Whether `build` has anything to do. */
  stale = true;

  /** Where each body is in `bodies` and `boxes`, which have no gaps. */
  readonly #places = new Map<number, number>();
  #bodies = new Uint32Array(0);
  readonly #boxes: number[] = [];
  #cachedBounds: Box | null = null;
  /** The boxes that bodies had before they moved, while nothing else has changed since the last `build`. */
  #moves: Map<number, number[]> | null = null;
  #refit: TlasRefit | undefined;
  #nodes: Range | null = null;
  #cached: { build: BvhBuild; inputs: unknown[] } | null = null;

  constructor(
    private readonly memory: GpuMemory,
    private readonly stores: Stores,
  ) {}

  get bounds(): Readonly<Box> {
    return (this.#cachedBounds ??= this.#boxAround(0));
  }

  /** Adds or moves a body. `box` is in world space. */
  set(body: number, box: BoxLike): void {
    let place = this.#places.get(body);
    if (place === undefined) {
      place = this.#places.size;
      this.#reserve(place + 1);
      this.#places.set(body, place);
      this.#bodies = withRoom(this.#bodies, place + 1);
      this.#bodies[place] = body;
      this.#moves = null;
    } else if (!this.#moves?.has(body)) this.#moves?.set(body, this.#boxOf(body));
    for (let i = 0; i < 6; i++) this.#boxes[6 * place + i] = box[i];
    this.#changed();
  }

  delete(body: number): void {
    const place = this.#places.get(body);
    if (place === undefined) return;
    const last = this.#places.size - 1;
    this.#places.set((this.#bodies[place] = this.#bodies[last]), place);
    this.#places.delete(body);
    this.#boxes.copyWithin(6 * place, 6 * last).length = 6 * last;
    this.#reserve(last);
    this.invalidate();
  }

  /** Has the next `build` start from nothing. */
  invalidate(): void {
    this.#moves = null;
    this.#changed();
  }

  /** The stores must fit, and hold the bodies' records and their BLASes. */
  build(origin: Vec3Like): void {
    if (!this.stale) return;
    this.stale = false;
    const { device } = this.memory;
    const { nodes, triangles, instances } = this.stores;
    const leafCount = this.#places.size;
    if (this.#refits()) return;
    this.#refit?.dispose();
    this.#refit = undefined;
    if (!leafCount || !this.#nodes) {
      this.#cached?.build.dispose();
      this.#cached = null;
      const root = new Uint32Array(NODE.length);
      root[NODE.left] = root[NODE.right] = EMPTY_LINK;
      return nodes.write(0, root);
    }
    const firstNode = this.#nodes.first;
    const inputs = [leafCount, firstNode, nodes.buffer, triangles.buffer, instances.buffer];
    if (!this.#cached?.inputs.every((input, i) => input === inputs[i])) {
      this.#cached?.build.dispose();
      const pipeline = computePipeline(device, code, 'bodyLeaves');
      const source = { pipeline, tableWords: leafCount, buffers: [instances.buffer, nodes.buffer] };
      const sites = [{ leafCount, firstNode, root: 0 }];
      this.#cached = { inputs, build: new BvhBuild(this.memory, sites, source, nodes.buffer, triangles.buffer) };
    }
    const middles = this.#boxAround(0.5).map((value, i) => value - origin[i % 3]);
    const encoder = device.createCommandEncoder();
    encoder.clearBuffer(nodes.buffer, 4 * NODE.length * firstNode, 4 * NODE.length * leafCount);
    this.#cached.build.submit(this.#bodies.subarray(0, leafCount), [middles], encoder);
  }

  /** Follows the moves, if they are all that has changed. Returns whether it could. */
  #refits(): boolean {
    const [moves, count, code] = [this.#moves, this.#places.size, refitCode.current];
    this.#moves = count > LEAST_TO_REFIT ? new Map() : null;
    // Without it the tree is still built, only slower.
    if (this.#moves && !refitCode.failures) refitCode.load().catch(() => undefined);
    if (!moves || !code || !this.#nodes) return false;
    this.#refit ??= new code.TlasRefit(this.memory, this.stores, { first: this.#nodes.first, count }, this.bounds);
    return this.#refit.apply(moves, (body) => this.#boxOf(body));
  }

  #boxOf(body: number): number[] {
    const at = 6 * (this.#places.get(body) as number);
    return this.#boxes.slice(at, at + 6);
  }

  #changed(): void {
    this.stale = true;
    this.#cachedBounds = null;
  }

  /** Keeps a node for each body, and some to spare. */
  #reserve(count: number): void {
    const old = this.#nodes;
    const wanted = Math.ceil(1.25 * count) + 16;
    if (old && old.count >= count && old.count < 4 * wanted) return;
    // Shrinking frees first, so that it cannot fail.
    const shrinks = old && old.count > wanted;
    if (shrinks) this.stores.nodes.free(old);
    this.#nodes = this.stores.nodes.allocate(wanted);
    if (old && !shrinks) this.stores.nodes.free(old);
  }

  /** Around the bodies' boxes, each shrunk by a share of its size on every side. */
  #boxAround(inset: number): Box {
    const boxes = this.#boxes;
    const box = emptyBox();
    for (let axis = 0; axis < 3; axis++) {
      let [low, high] = [Infinity, -Infinity];
      for (let at = axis; at < boxes.length; at += 6) {
        const margin = inset * (boxes[at + 3] - boxes[at]);
        if (boxes[at] + margin < low) low = boxes[at] + margin;
        if (boxes[at + 3] - margin > high) high = boxes[at + 3] - margin;
      }
      [box[axis], box[axis + 3]] = [low, high];
    }
    return box;
  }
}
