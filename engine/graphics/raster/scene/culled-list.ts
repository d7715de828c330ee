import type { Mat4Like } from '../../../core/mat4.ts';
import { withRoom } from '../../../core/with-room.ts';
import { touchesBox, type Frustum } from '../../views/frustum.ts';
import type { Viewpoint } from '../../views/viewpoint.ts';
import { isSeeThrough, type Batch, type Draw } from './batches.ts';
import type { RasterScene } from './raster-scene.ts';
import type { Records, Resources } from './resources.ts';

/** A shadow map's matrix, and the texels along its side. */
export type ShadowMap = readonly [matrix: Mat4Like, side: number];

/** Drawing near things first spares the shading of what they hide. Past this many, sorting costs more than it saves. */
const MOST_TO_SORT = 1024;

/** Culls a view and its shadow maps into one list of instance slots. */
export class CulledList<R extends Resources = Resources> {
  /** How many the last view drew. */
  triangles = 0;
  /** In a dense scene, gives the draws that stand for one in a shadow map. It may reorder the draw's slots. */
  coarsen?: (draw: Draw<R>, slots: Uint32Array, map: ShadowMap) => Draw<R>[];

  #slots = new Uint32Array(0);
  #length = 0;
  #distances = new Float32Array(0);

  constructor(
    protected readonly gpu: Records<R['slots']>,
    private readonly gpuScene: RasterScene<R>,
  ) {}

  /** The slots of a draw's instances. They last until the next view is culled. */
  slotsOf({ first, count }: Draw): Uint32Array {
    return this.#slots.subarray(first, first + count);
  }

  /** Leaves out those whose boxes reach less than `leastWidth` from their middles along X. */
  casters(frustum: Frustum, map: ShadowMap, leastWidth = 0): Draw<R>[] {
    const draws = this.#cull({ frustum }, (batch) => batch.castsShadows, leastWidth);
    return draws.flatMap((draw) => this.coarsen?.(draw, this.slotsOf(draw), map) ?? draw);
  }

  visible<List extends CulledList<R>>(
    this: List,
    view: Viewpoint,
    withSeeThrough: boolean,
  ): { list: List; opaque: Draw<R>[]; seeThrough: Draw<R>[] } {
    const [opaque, seeThrough] = [this.#opaque(view), withSeeThrough ? this.#seeThrough(view) : []];
    // The GPU counts those of a dense scene.
    if (!this.coarsen)
      this.triangles = [...opaque, ...seeThrough].reduce((sum, { batch, count }) => sum + count * batch.triangles, 0);
    return { list: this, opaque, seeThrough };
  }

  /** All that hides what is behind it, nearest first. */
  #opaque(view: Viewpoint): Draw<R>[] {
    const draws = this.#cull(view, (batch) => batch.style.hides);
    if (draws.length > MOST_TO_SORT) return draws;
    for (const { first, count } of draws) {
      const run = this.#slots.subarray(first, first + (count > MOST_TO_SORT ? 1 : count));
      for (const slot of run) this.#measure(slot, view, 1);
      if (run.length > 1) run.sort((a, b) => this.#distances[a] - this.#distances[b]);
    }
    return draws.sort((a, b) => this.#distances[this.#slots[a.first]] - this.#distances[this.#slots[b.first]]);
  }

  /** Farthest first, instance by instance. */
  #seeThrough(view: Viewpoint): Draw<R>[] {
    const draws = this.#cull(view, isSeeThrough);
    return draws[0]?.batch.partial?.farthestFirst(draws, this.#slots, (slot) => this.#measure(slot, view, 0)) ?? draws;
  }

  /** Sends the list once all is culled, and starts the next one. */
  upload(): void {
    this.gpu.reserve(this.#length * 4);
    this.gpu.write(this.#slots, 0, this.#length);
    this.#length = 0;
  }

  #cull(
    { frustum, sight }: Pick<Viewpoint, 'frustum' | 'sight'>,
    wanted: (batch: Batch) => boolean,
    leastWidth = 0,
  ): Draw<R>[] {
    const { boxes, slotCount } = this.gpuScene.instances;
    const out = (this.#slots = withRoom(this.#slots, this.#length + slotCount));
    this.#distances = withRoom(this.#distances, slotCount);
    const draws: Draw<R>[] = [];
    let end = this.#length;
    for (const batch of this.gpuScene.batches.byKey.values()) {
      if (!wanted(batch)) continue;
      const first = end;
      const { slots } = batch;
      for (let i = 0; i < slots.length; i++) {
        const at = slots[i] * 6;
        if (boxes[at + 3] >= leastWidth && touchesBox(frustum, boxes, at) && (!sight || sight.shows(boxes, at)))
          out[end++] = slots[i];
      }
      if (end > first) draws.push({ batch, first, count: end - first });
    }
    this.#length = end;
    return draws;
  }

  /**
   * Notes the squared distance to an instance's box, shrunk about its middle to `share` of its size. A parallel
   * projection has no one eye, so there it is the depth of the box's middle.
   */
  #measure(slot: number, { eye, forward, parallel }: Viewpoint, share: number): number {
    const { boxes } = this.gpuScene.instances;
    let sum = 0;
    for (let at = slot * 6, axis = 0; axis < 3; axis++, at++) {
      const offset = boxes[at] - eye[axis];
      sum += parallel ? offset * forward[axis] : Math.max(0, Math.abs(offset) - share * boxes[at + 3]) ** 2;
    }
    return (this.#distances[slot] = sum);
  }
}
