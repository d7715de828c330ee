import { computePipeline } from '../compute.ts';
import type { GpuMemory } from '../memory.ts';
import { SCAN } from './blocks.ts';
import { EXTENT, Parallel, type Count } from './parallel.ts';
import code from './scan.wgsl';

const BLOCK = SCAN.threads * SCAN.run;

/** Replaces each word of a buffer by the sum of those before it, modulo 2³². For the total, scan one word more. */
export class PrefixScan extends Parallel {
  constructor(memory: GpuMemory, data: GPUBuffer, count: Count) {
    super(memory, count, BLOCK);
    const { device } = memory;
    const blocks = Math.ceil(this.capacity / BLOCK);
    const sums = this.words(blocks);
    if (blocks > 1) {
      this.steps.push(
        this.overBlocks(computePipeline(device, code, 'sumBlocks'), [data, sums]),
        new PrefixScan(memory, sums, { buffer: this.extent, word: EXTENT.workgroups, most: blocks }),
      );
    }
    const scanBlocks = computePipeline(device, code, 'scanBlocks', { ALONE: Number(blocks <= 1) });
    this.steps.push(this.overBlocks(scanBlocks, [data, sums]));
  }
}
