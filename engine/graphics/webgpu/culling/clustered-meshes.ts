import { messageOf } from '../../../core/errors.ts';
import { SharedPool } from '../../../core/shared-pool.ts';
import { TimeSlices } from '../../../core/time-slices.ts';
import { isWorthClustering, type Hierarchy } from '../../../lod/hierarchy.ts';
import { Cluster } from '../../../lod/layout.ts';
import { buildHierarchiesOf, hierarchyOf } from '../../../lod/request.ts';
import type { Primitive } from '../../../world/mesh.ts';
import type { Batch } from '../gpu-scene/batches.ts';
import { Arena, type Range } from '../gpu-scene/bvh/arena.ts';
import { buffersOf, type GpuPrimitive } from '../gpu-scene/primitives.ts';
import type { Draw } from '../passes/draw-list.ts';
import type { PassContext } from '../passes/pass.ts';
import { GpuMemory } from '../device/memory.ts';
import { RUN } from './constants.ts';
import { splitByCut } from './shadow-cuts.ts';

/**
 * Up to this many triangles are drawn plain while their hierarchies are built. Any one model's are, but copies of it can
 * add up to a frame that resets the GPU, so those wait.
 */
const MOST_PLAIN = 20_000_000;
/** Indices are sent this many at a time, which takes about a millisecond. */
const UPLOAD_RUN = 2 ** 19;

/** A primitive whose hierarchy is on the GPU. */
export interface ClusteredMesh {
  readonly hierarchy: Hierarchy;
  readonly firstCluster: number;
  /** For each number of its first clusters, how many runs they make. */
  readonly runsBefore: Uint32Array;
}

interface Entry {
  readonly controller: AbortController;
  /** Until it has its clusters, or is known to have none. */
  building: Promise<void> | null;
  mesh?: ClusteredMesh;
  range?: Range;
}

/** The meshes whose index buffer is their hierarchy's. Scenes share those buffers. */
const extended = new WeakSet<GpuPrimitive>();
const slices = new TimeSlices();
let uploading: Promise<unknown> = Promise.resolve();

/** The new indices begin with the full mesh, so whatever draws that need not know of the change. */
async function extendIndices(
  device: GPUDevice,
  buffers: GpuPrimitive,
  { indices }: Hierarchy,
  signal: AbortSignal,
): Promise<void> {
  if (extended.has(buffers) || signal.aborted) return;
  const { label, usage } = buffers.indices;
  const buffer = device.createBuffer({ label, usage, size: indices.byteLength });
  for (let at = 0; at < indices.length && !signal.aborted; at += UPLOAD_RUN) {
    device.queue.writeBuffer(buffer, at * indices.BYTES_PER_ELEMENT, indices.subarray(at, at + UPLOAD_RUN));
    if (slices.due) await slices.next();
  }
  if (signal.aborted) return buffer.destroy();
  buffers.indices.destroy();
  buffers.indices = buffer;
  extended.add(buffers);
}

function runsBefore({ clusters }: Hierarchy): Uint32Array {
  const words = new Uint32Array(clusters.buffer);
  const sums = new Uint32Array(words.length / Cluster.length + 1);
  for (let i = 1; i < sums.length; i++)
    sums[i] = sums[i - 1] + Math.ceil(words[(i - 1) * Cluster.length + Cluster.triangleCount] / RUN);
  return sums;
}

/** Has a hierarchy built for each mesh of a renderer that is worth one, and keeps their clusters on the GPU. */
export class ClusteredMeshes {
  readonly memory: GpuMemory;
  readonly clusters: Arena;

  readonly #entries = new Map<GpuPrimitive, Entry>();
  /** Set while the meshes that are being built are left out. It ends the hold on the scene's `ready`. */
  #endWait: (() => void) | null = null;
  #hasWarned = false;

  constructor(private readonly context: PassContext) {
    const { gpuScene, drawList } = context;
    this.memory = new GpuMemory(context.memory.device);
    this.clusters = new Arena(this.memory, 'clusters', Cluster.length);
    drawList.coarsen = (draw, slots, map): Draw[] => {
      const mesh = this.meshOf(draw.batch);
      if (mesh) return splitByCut(draw, slots, mesh.hierarchy, gpuScene.instances, map);
      return this.isWithheld(draw.batch) ? [] : [draw];
    };
  }

  meshOf({ buffers }: Batch): ClusteredMesh | undefined {
    return this.#entries.get(buffers)?.mesh;
  }

  isWithheld({ buffers }: Batch): boolean {
    return Boolean(this.#endWait && this.#entries.get(buffers)?.building);
  }

  /** Resolves when the builds that are now under way have ended. */
  built(): Promise<unknown> {
    return Promise.all([...this.#entries.values()].flatMap(({ building }) => building ?? []));
  }

  /** Follows the batches. Call it before anything is culled. */
  update(): void {
    const { gpuScene, scene } = this.context;
    const live = new Set<GpuPrimitive>();
    let meshes: Map<Primitive, readonly Primitive[]> | undefined;
    let waiting = 0;
    for (const batch of gpuScene.batches.byKey.values()) {
      const { buffers, primitive } = batch;
      if (!this.#suits(batch)) continue;
      live.add(buffers);
      if (!this.#entries.has(buffers))
        this.#add(batch, (meshes ??= this.#meshesByPart()).get(primitive) ?? [primitive]);
      if (this.#entries.get(buffers)?.building) waiting += batch.slots.length * batch.triangles;
    }
    for (const buffers of this.#entries.keys()) if (!live.has(buffers)) this.#remove(buffers);
    if (waiting > MOST_PLAIN) this.#endWait ??= scene.loading.begin(false, true);
    this.#reviewWait();
  }

  dispose(): void {
    for (const buffers of this.#entries.keys()) this.#remove(buffers);
    this.context.drawList.coarsen = undefined;
    this.#endWait?.();
    this.memory.freeAll();
  }

  #suits({ primitive, buffers }: Batch): boolean {
    if (primitive.mode !== 'triangles' || primitive.deformation || buffers.isPosed) return false;
    const most = this.memory.device.limits.maxStorageBufferBindingSize;
    return isWorthClustering(primitive) && buffersOf(buffers).every(({ size }) => size <= most);
  }

  #meshesByPart(): Map<Primitive, readonly Primitive[]> {
    const meshes = new Map<Primitive, readonly Primitive[]>();
    for (const { geometry } of this.context.scene.world.bodies) {
      if (geometry.kind !== 'mesh' || meshes.get(geometry.primitives[0]) === geometry.primitives) continue;
      for (const part of geometry.primitives) meshes.set(part, geometry.primitives);
    }
    return meshes;
  }

  #add(batch: Batch, mesh: readonly Primitive[]): void {
    const entry: Entry = { controller: new AbortController(), building: null };
    const { signal } = entry.controller;
    this.#entries.set(batch.buffers, entry);
    entry.building = this.#build(entry, batch, mesh)
      .catch((error: unknown) => signal.aborted || this.#warn(error))
      .then(() => {
        entry.building = null;
        if (!signal.aborted) this.#redraw(batch.buffers);
      });
  }

  async #build(entry: Entry, { primitive, buffers }: Batch, mesh: readonly Primitive[]): Promise<void> {
    const { signal } = entry.controller;
    await buildHierarchiesOf(mesh, signal);
    const hierarchy = hierarchyOf(primitive);
    if (!hierarchy) return;
    await (uploading = uploading
      .catch(() => undefined)
      .then(() => extendIndices(this.memory.device, buffers, hierarchy, signal)));
    signal.throwIfAborted();
    const { first } = (entry.range = this.clusters.allocate(hierarchy.clusters.length / Cluster.length));
    this.clusters.fit();
    this.clusters.write(first, new Uint32Array(hierarchy.clusters.buffer));
    entry.mesh = { hierarchy, firstCluster: first, runsBefore: runsBefore(hierarchy) };
  }

  #remove(buffers: GpuPrimitive): void {
    const { controller, range } = this.#entries.get(buffers) as Entry;
    controller.abort();
    if (range) this.clusters.free(range);
    this.#entries.delete(buffers);
  }

  /** Shadows too, so that a picture does not depend on when a build ended. */
  #redraw(buffers: GpuPrimitive): void {
    const { gpuScene, scene } = this.context;
    for (const batch of gpuScene.batches.byKey.values()) if (batch.buffers === buffers) gpuScene.refresh(batch);
    this.#reviewWait();
    scene.requestFrame();
  }

  #reviewWait(): void {
    if (!this.#endWait || [...this.#entries.values()].some(({ building }) => building)) return;
    this.#endWait();
    this.#endWait = null;
  }

  #warn(error: unknown): void {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    this.context.scene.warned.emit(`draws a mesh with no levels of detail: ${messageOf(error)}`);
  }
}

/** All the views of a renderer share them. */
export const clusteredMeshes = new SharedPool(
  (context: PassContext) => new ClusteredMeshes(context),
  (meshes) => meshes.dispose(),
);
