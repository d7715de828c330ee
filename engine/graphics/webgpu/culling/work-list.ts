import { clustersNeededAt } from '../../../lod/hierarchy.ts';
import type { Viewpoint } from '../../views/viewpoint.ts';
import { withRoom } from '../../../core/with-room.ts';
import { structLayout } from '../../raster/struct-layout.ts';
import type { InstanceTable } from '../../raster/scene/instance-table.ts';
import type { Draw } from '../passes/draw-list.ts';
import type { ClusteredMesh } from './clustered-meshes.ts';
import { CHUNK } from './constants.ts';
import { PIXEL_ERROR } from '../../raster/constants.ts';
import code from './cull.wgsl';
import { isOccluder } from './occluders.ts';
import { scaleOf } from '../../raster/scene/scale.ts';

const ITEM = structLayout<'slot' | 'draw' | 'firstCluster' | 'clusterCount'>(code, 'Item');
const DRAW = structLayout<
  'middle' | 'half' | 'firstItem' | 'lastItem' | 'firstWord' | 'indexCount' | 'short' | 'isOccluder'
>(code, 'CulledDraw');

/** The GPU works in 32 bits, and must find no use for a cluster that has been left out here. */
const ROUNDING = 0.98;

/** The error in metres that is too small to be seen at a distance is that times the first, plus the second. */
export function allowedError({ up, height, parallel, near }: Viewpoint): [perMetre: number, least: number] {
  const error = (PIXEL_ERROR * 2 * Math.hypot(...up)) / height;
  return parallel ? [0, error] : [error, error * Math.max(near, 0)];
}

/** What the GPU is given to cull for one view: a record for each draw, and an item for each of its threads. */
export class WorkList {
  items = new Uint32Array(0);
  draws = new Uint32Array(0);
  itemCount = 0;
  drawCount = 0;
  /** The most words that the GPU's lists can take, so that nothing is ever dropped for want of room. */
  wordCount = 0;

  #floats = new Float32Array(0);
  #eye: readonly number[] = [];
  #error = [0, 0];

  /** `mostWords` is the room for runs. Past it, meshes are drawn whole. */
  constructor(
    private readonly instances: InstanceTable,
    private readonly mostWords: number,
  ) {}

  get itemWords(): number {
    return this.itemCount * ITEM.length;
  }

  get drawWords(): number {
    return this.drawCount * DRAW.length;
  }

  reset(view: Viewpoint): void {
    this.itemCount = this.drawCount = this.wordCount = 0;
    this.#eye = view.eye;
    this.#error = allowedError(view);
  }

  /** Returns the word at which its list will start, and whether that is of runs. Otherwise it is of instances. */
  add({ batch }: Draw, slots: Uint32Array, mesh?: ClusteredMesh): [firstWord: number, isClustered: boolean] {
    const firstItem = this.itemCount;
    const firstWord = this.wordCount + (this.wordCount & 1);
    const words = mesh ? 2 * this.#addChunks(slots, mesh) : Infinity;
    const isClustered = firstWord + words <= this.mostWords;
    if (!isClustered) {
      this.itemCount = firstItem;
      for (let i = 0; i < slots.length; i++) this.#addItem(slots[i], 0, 0);
    }
    this.wordCount = firstWord + (isClustered ? words : slots.length);

    const at = this.drawCount++ * DRAW.length;
    const draws = (this.draws = withRoom(this.draws, this.drawWords));
    if (this.#floats.buffer !== draws.buffer) this.#floats = new Float32Array(draws.buffer);
    const { bounds } = batch.primitive;
    for (let axis = 0; axis < 3; axis++) {
      this.#floats[at + DRAW.middle + axis] = (bounds[axis] + bounds[axis + 3]) / 2;
      this.#floats[at + DRAW.half + axis] = (bounds[axis + 3] - bounds[axis]) / 2;
    }
    draws[at + DRAW.firstItem] = firstItem;
    draws[at + DRAW.lastItem] = this.itemCount - 1;
    draws[at + DRAW.firstWord] = firstWord;
    draws[at + DRAW.indexCount] = batch.buffers.indexCount;
    draws[at + DRAW.short] = Number(batch.buffers.indexFormat === 'uint16');
    draws[at + DRAW.isOccluder] = Number(isOccluder(batch));
    return [firstWord, isClustered];
  }

  /** Leaves out the clusters that are too fine even for an instance's nearest point. Returns the runs of the rest. */
  #addChunks(slots: Uint32Array, { hierarchy, range: { first: firstCluster }, runsBefore }: ClusteredMesh): number {
    const { boxes } = this.instances;
    const [perMetre, least] = this.#error;
    let runs = 0;
    for (let i = 0; i < slots.length; i++) {
      const slot = slots[i];
      let squared = 0;
      for (let axis = 0, at = 6 * slot; axis < 3; axis++, at++)
        squared += Math.max(Math.abs(boxes[at] - this.#eye[axis]) - boxes[at + 3], 0) ** 2;
      const error = (ROUNDING * (Math.sqrt(squared) * perMetre + least)) / scaleOf(this.instances, slot);
      const count = Math.max(clustersNeededAt(hierarchy, error), 1);
      for (let done = 0; done < count; done += CHUNK)
        this.#addItem(slot, firstCluster + done, Math.min(count - done, CHUNK));
      runs += runsBefore[count];
    }
    return runs;
  }

  #addItem(slot: number, firstCluster: number, clusterCount: number): void {
    const at = this.itemCount++ * ITEM.length;
    const items = (this.items = withRoom(this.items, at + ITEM.length));
    items[at + ITEM.slot] = slot;
    items[at + ITEM.draw] = this.drawCount;
    items[at + ITEM.firstCluster] = firstCluster;
    items[at + ITEM.clusterCount] = clusterCount;
  }
}
