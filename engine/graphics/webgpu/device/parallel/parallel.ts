import { computePipeline, Dispatch } from '../compute.ts';
import type { GpuMemory } from '../memory.ts';
import { structLayout } from '../../../raster/struct-layout.ts';
import code from './count.wgsl';

/** How many elements there are: a number, or a word of a storage buffer, of which at most `most` is taken. */
export type Count = number | { readonly buffer: GPUBuffer; readonly word: number; readonly most: number };

export const EXTENT = structLayout<'workgroups' | 'count' | 'bins'>(code, 'Extent');

/** A list of dispatches over a number of elements, and the buffers that they keep between them. */
export abstract class Parallel {
  /** The most elements that there can be. */
  protected readonly capacity: number;
  /** An `Extent` of extent.wgsl, which the first step writes. */
  protected readonly extent: GPUBuffer;
  protected readonly steps: (Dispatch | Parallel)[] = [];

  readonly #buffers: GPUBuffer[] = [];

  /** `block` is how many elements a workgroup takes. */
  constructor(
    protected readonly memory: GpuMemory,
    count: Count,
    block: number,
  ) {
    const { device } = memory;
    const { STORAGE, UNIFORM, INDIRECT } = GPUBufferUsage;
    const { buffer, word, most } =
      typeof count === 'number' ? { buffer: this.filled([count], STORAGE), word: 0, most: count } : count;
    this.capacity = most;
    this.extent = this.words(EXTENT.length, STORAGE | UNIFORM | INDIRECT);
    const request = this.filled([word, most, block], UNIFORM);
    this.steps.push(new Dispatch(device, computePipeline(device, code, 'measure'), [request, buffer, this.extent], 1));
  }

  encode(pass: GPUComputePassEncoder): void {
    for (const step of this.steps) step.encode(pass);
  }

  /** It may be called as soon as its work has been submitted. */
  dispose(): void {
    this.memory.free(...this.#buffers);
    for (const step of this.steps) if (step instanceof Parallel) step.dispose();
  }

  /** A dispatch with a workgroup for each block, and the extent as binding 0. */
  protected overBlocks(pipeline: GPUComputePipeline, buffers: readonly (GPUBuffer | null)[]): Dispatch {
    return new Dispatch(this.memory.device, pipeline, [this.extent, ...buffers], { buffer: this.extent, offset: 0 });
  }

  protected words(length: number, usage: GPUBufferUsageFlags = GPUBufferUsage.STORAGE): GPUBuffer {
    const buffer = this.memory.buffer('scratch', 4 * Math.max(length, 1), usage);
    this.#buffers.push(buffer);
    return buffer;
  }

  protected filled(values: readonly number[], usage: GPUBufferUsageFlags): GPUBuffer {
    const buffer = this.words(values.length, usage | GPUBufferUsage.COPY_DST);
    this.memory.device.queue.writeBuffer(buffer, 0, Uint32Array.from(values));
    return buffer;
  }
}
