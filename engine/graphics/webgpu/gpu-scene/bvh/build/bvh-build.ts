import type { BoxLike } from '../../../../../core/box.ts';
import { computePipeline, Dispatch } from '../../../device/compute.ts';
import type { GpuMemory } from '../../../device/memory.ts';
import { RadixSort } from '../../../device/parallel/radix-sort.ts';
import { structLayout } from '../../../../raster/struct-layout.ts';
import { WORKGROUP_SIZE } from '../../../device/workgroup.ts';
import agglomerateCode from './agglomerate.wgsl';
import keysCode from './sort-keys.wgsl';
import { planBvhs, RUN, type BvhSite } from './bvh-plan.ts';

const CLUSTER = structLayout(agglomerateCode, 'Cluster');
const JOB = structLayout(agglomerateCode, 'Job');
const HALF_CODE_BITS = 24;

/** The shader that makes the leaves. It binds them, then a table, then `buffers`. */
export interface LeafSource {
  readonly pipeline: GPUComputePipeline;
  readonly tableWords: number;
  readonly buffers: readonly GPUBuffer[];
}

/** The dispatches that build any number of trees together. They can be run again, on other leaves. */
export class BvhBuild {
  readonly #buffers: GPUBuffer[] = [];
  readonly #steps: (Dispatch | RadixSort)[] = [];
  readonly #table: GPUBuffer;
  readonly #cubes: GPUBuffer;

  constructor(
    private readonly memory: GpuMemory,
    trees: readonly BvhSite[],
    source: LeafSource,
    nodes: GPUBuffer,
    triangles: GPUBuffer,
  ) {
    const { device } = memory;
    const leafCount = trees.reduce((sum, tree) => sum + tree.leafCount, 0);
    const workgroups = Math.ceil(leafCount / WORKGROUP_SIZE);
    const sorts = leafCount > RUN;
    const { levels, clusterCount } = planBvhs(trees, leafCount, sorts);
    const clusters = this.#words(clusterCount * CLUSTER.length);
    const order = sorts ? this.#words(leafCount) : this.#filled([...Array(leafCount).keys()]);
    this.#table = this.#words(source.tableWords);
    this.#cubes = this.#words(4 * trees.length);
    this.#steps.push(new Dispatch(device, source.pipeline, [clusters, this.#table, ...source.buffers], workgroups));

    if (sorts) {
      const keys = this.#words(leafCount);
      const byHalf = new RadixSort(memory, keys, order, leafCount, HALF_CODE_BITS);
      const treeBits = 32 - Math.clz32(trees.length - 1);
      const byTree = treeBits ? [new RadixSort(memory, keys, order, leafCount, treeBits)] : [];
      [byHalf, byHalf, ...byTree].forEach((sort, PART) => {
        const pipeline = computePipeline(device, keysCode, 'sortKeys', { PART });
        this.#steps.push(new Dispatch(device, pipeline, [clusters, this.#cubes, keys, order], workgroups), sort);
      });
    }
    const agglomerate = computePipeline(device, agglomerateCode, 'agglomerate');
    for (const jobs of levels) {
      const buffers = [clusters, this.#filled(jobs), order, nodes, triangles];
      this.#steps.push(new Dispatch(device, agglomerate, buffers, jobs.length / JOB.length));
    }
  }

  /** `boxes` hold the middles of each tree's leaves. They only guide the sort, so they may be rough. */
  submit(table: Uint32Array<ArrayBuffer>, boxes: readonly BoxLike[], encoder: GPUCommandEncoder): void {
    const { queue } = this.memory.device;
    const cubes = boxes.flatMap((box) => {
      const side = Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2], 1e-30);
      return [box[0], box[1], box[2], 1 / side];
    });
    queue.writeBuffer(this.#table, 0, table);
    queue.writeBuffer(this.#cubes, 0, Float32Array.from(cubes));
    const pass = encoder.beginComputePass({ label: 'trees' });
    for (const step of this.#steps) step.encode(pass);
    pass.end();
    queue.submit([encoder.finish()]);
  }

  dispose(): void {
    this.memory.free(...this.#buffers);
    for (const step of this.#steps) if (step instanceof RadixSort) step.dispose();
  }

  #words(length: number): GPUBuffer {
    const buffer = this.memory.buffer('tree scratch', 4 * length, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST);
    this.#buffers.push(buffer);
    return buffer;
  }

  #filled(values: readonly number[]): GPUBuffer {
    const buffer = this.#words(values.length);
    this.memory.device.queue.writeBuffer(buffer, 0, Uint32Array.from(values));
    return buffer;
  }
}
