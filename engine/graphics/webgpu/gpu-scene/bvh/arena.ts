import type { GpuMemory } from '../../device/memory.ts';

export interface Range {
  readonly first: number;
  readonly count: number;
}

/** A storage buffer of equal elements, lent out in ranges. It grows, and keeps what it holds. */
export class Arena {
  buffer: GPUBuffer;
  /** Nothing from here on is lent. */
  end: number;

  /** The free ranges are sorted, and never touch each other or the end. */
  readonly #gaps: { first: number; count: number }[] = [];

  /** `what` names the elements in the error for too many. The first `reserved` are never lent. */
  constructor(
    private readonly memory: GpuMemory,
    private readonly what: string,
    private readonly elementWords: number,
    reserved = 0,
  ) {
    this.end = reserved;
    this.buffer = this.#create(4096);
  }

  allocate(count: number): Range {
    const index = this.#gaps.findIndex((gap) => gap.count >= count);
    if (index >= 0) {
      const gap = this.#gaps[index];
      gap.first += count;
      gap.count -= count;
      if (!gap.count) this.#gaps.splice(index, 1);
      return { first: gap.first - count, count };
    }
    const most = Math.floor(this.#mostBytes / 4 / this.elementWords);
    if (this.end + count > most)
      throw new RangeError(`The scene is too large to trace on the GPU: it needs over ${most} ${this.what}.`);
    this.end += count;
    return { first: this.end - count, count };
  }

  free({ first, count }: Range): void {
    const gaps = this.#gaps;
    let [index, high] = [0, gaps.length];
    while (index < high) {
      const middle = (index + high) >> 1;
      if (gaps[middle].first < first) index = middle + 1;
      else high = middle;
    }
    if (gaps[index]?.first === first + count) count += gaps.splice(index, 1)[0].count;
    if (index && gaps[index - 1].first + gaps[index - 1].count === first) {
      const [before] = gaps.splice(--index, 1);
      [first, count] = [before.first, before.count + count];
    }
    if (first + count === this.end) this.end = first;
    else gaps.splice(index, 0, { first, count });
  }

  /** Replaces the buffer if it does not hold all that is lent, or is mostly unused. Call it before writing. */
  fit(): void {
    const { buffer: old } = this;
    const needed = Math.max(this.end * this.elementWords * 4, 4096);
    if (needed <= old.size && needed > old.size / 4) return;
    const { device } = this.memory;
    this.buffer = this.#create(Math.min(Math.ceil((needed * 1.25) / 256) * 256, this.#mostBytes));
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(old, 0, this.buffer, 0, Math.min(old.size, this.buffer.size));
    device.queue.submit([encoder.finish()]);
    this.memory.free(old);
  }

  write(first: number, words: Uint32Array<ArrayBuffer>): void {
    this.memory.device.queue.writeBuffer(this.buffer, first * this.elementWords * 4, words);
  }

  get #mostBytes(): number {
    return this.memory.device.limits.maxStorageBufferBindingSize;
  }

  #create(bytes: number): GPUBuffer {
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    return this.memory.buffer(this.what, bytes, STORAGE | COPY_SRC | COPY_DST);
  }
}
