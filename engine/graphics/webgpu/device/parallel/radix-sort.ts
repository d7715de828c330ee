import { computePipeline } from '../compute.ts';
import type { GpuMemory } from '../memory.ts';
import { RADIX_SORT } from './blocks.ts';
import { EXTENT, Parallel, type Count } from './parallel.ts';
import code from './radix-sort.wgsl';
import { PrefixScan } from './scan.ts';

const DIGIT_BITS = 8;
const BLOCK = RADIX_SORT.threads * RADIX_SORT.rounds;

/** Sorts words in place by their lowest `keyBits` bits, each with a word of another buffer. Equal keys keep their order. */
export class RadixSort extends Parallel {
  /** It makes one pass for each 8 bits of the key. */
  readonly passes: number;

  constructor(memory: GpuMemory, keys: GPUBuffer, values: GPUBuffer, count: Count, keyBits = 32) {
    if (!Number.isInteger(keyBits) || keyBits < 1 || keyBits > 32)
      throw new RangeError(`RadixSort: keyBits is ${keyBits}; expected a whole number from 1 to 32.`);
    super(memory, count, BLOCK);
    this.passes = Math.ceil(keyBits / DIGIT_BITS);
    const pipeline = (entry: string): GPUComputePipeline => computePipeline(memory.device, code, entry);
    const most = Math.ceil(this.capacity / BLOCK) * 2 ** DIGIT_BITS;
    const bins = this.words(most);
    const scan = new PrefixScan(memory, bins, { buffer: this.extent, word: EXTENT.bins, most });
    let from = [keys, values];
    let to = [this.words(this.capacity), this.words(this.capacity)];
    for (let shift = 0; shift < keyBits; shift += DIGIT_BITS, [from, to] = [to, from]) {
      const digit = this.filled([shift, 2 ** Math.min(keyBits - shift, DIGIT_BITS) - 1], GPUBufferUsage.UNIFORM);
      this.steps.push(
        this.overBlocks(pipeline('countDigits'), [digit, bins, from[0]]),
        scan,
        this.overBlocks(pipeline('scatter'), [digit, bins, ...from, ...to]),
      );
    }
    if (from[0] !== keys) this.steps.push(this.overBlocks(pipeline('copyPairs'), [null, null, ...from, ...to]));
  }
}
