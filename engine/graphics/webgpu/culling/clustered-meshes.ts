import { SharedPool } from '../../../core/shared-pool.ts';
import { TimeSlices } from '../../../core/time-slices.ts';
import type { Hierarchy } from '../../../lod/hierarchy.ts';
import { Cluster } from '../../../lod/layout.ts';
import { TEXEL_ERROR } from '../../raster/constants.ts';
import { splitByCut } from '../../raster/scene/cuts.ts';
import { Hierarchies } from '../../raster/scene/hierarchies.ts';
import { GpuMemory } from '../device/memory.ts';
import type { Batch, Draw, GpuResources } from '../gpu-scene/batches.ts';
import { Arena, type Range } from '../gpu-scene/bvh/arena.ts';
import { buffersOf, type GpuPrimitive } from '../gpu-scene/primitives.ts';
import type { PassContext } from '../passes/pass.ts';
import { RUN } from './constants.ts';

/** Indices are sent this many at a time, which takes about a millisecond. */
const UPLOAD_RUN = 2 ** 19;

/** A primitive whose hierarchy is on the GPU. */
export interface ClusteredMesh {
  readonly hierarchy: Hierarchy;
  readonly range: Range;
  /** For each number of its first clusters, how many runs they make. */
  readonly runsBefore: Uint32Array;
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

/** Keeps the clusters of a renderer's hierarchies on the GPU. */
export class ClusteredMeshes extends Hierarchies<GpuResources, ClusteredMesh> {
  readonly memory: GpuMemory;
  readonly clusters: Arena;

  constructor(private readonly context: PassContext) {
    const { scene, gpuScene, drawList } = context;
    super(scene, gpuScene);
    this.memory = new GpuMemory(context.memory.device);
    this.clusters = new Arena(this.memory, 'clusters', Cluster.length);
    // A shadow map is seldom redrawn, so one cut for a whole instance costs less than choosing clusters for each tile.
    drawList.coarsen = (draw, slots, map): Draw[] => {
      const { batch } = draw;
      const mesh = this.meshOf(batch);
      if (!mesh) return this.isWithheld(batch) ? [] : [draw];
      return splitByCut(draw, slots, mesh.hierarchy, gpuScene.instances, map, TEXEL_ERROR).map(
        ({ cut, first, count }) => {
          const issue = (pass: GPURenderPassEncoder): void => {
            for (let i = 0; i < cut.ranges.length; i += 2)
              pass.drawIndexed(cut.ranges[i + 1], count, cut.ranges[i], 0, first);
          };
          return { batch, first, count, issue };
        },
      );
    };
  }

  override dispose(): void {
    super.dispose();
    this.context.drawList.coarsen = undefined;
    this.memory.freeAll();
  }

  protected override suits(batch: Batch): boolean {
    const most = this.memory.device.limits.maxStorageBufferBindingSize;
    return super.suits(batch) && buffersOf(batch.buffers).every(({ size }) => size <= most);
  }

  protected async install(buffers: GpuPrimitive, hierarchy: Hierarchy, signal: AbortSignal): Promise<ClusteredMesh> {
    await (uploading = uploading
      .catch(() => undefined)
      .then(() => extendIndices(this.memory.device, buffers, hierarchy, signal)));
    signal.throwIfAborted();
    const range = this.clusters.allocate(hierarchy.clusters.length / Cluster.length);
    this.clusters.fit();
    this.clusters.write(range.first, new Uint32Array(hierarchy.clusters.buffer));
    return { hierarchy, range, runsBefore: runsBefore(hierarchy) };
  }

  protected override uninstall({ range }: ClusteredMesh): void {
    this.clusters.free(range);
  }
}

/** All the views of a renderer share them. */
export const clusteredMeshes = new SharedPool(
  (context: PassContext) => new ClusteredMeshes(context),
  (meshes) => meshes.dispose(),
);
