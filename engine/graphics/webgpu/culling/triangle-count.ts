import type { GpuMemory } from '../device/memory.ts';

/** Reads back how many triangles the GPU chose, for the scene's `stats`. No frame waits for it. */
export class TriangleCount {
  /** Resolves when the last count that was asked for is in. */
  reading: Promise<void> | undefined;

  readonly #spares: GPUBuffer[] = [];
  #copy: GPUBuffer | undefined;

  constructor(
    private readonly memory: GpuMemory,
    private readonly report: (count: number) => void,
  ) {}

  /** The count is the first word of `source`. */
  copy(encoder: GPUCommandEncoder, source: GPUBuffer): void {
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    this.#copy ??= this.#spares.pop() ?? this.memory.buffer('triangle count', 4, usage);
    encoder.copyBufferToBuffer(source, 0, this.#copy, 0, 4);
  }

  submitted(): void {
    if (this.#copy) this.reading = this.#read(this.#copy);
    this.#copy = undefined;
  }

  async #read(buffer: GPUBuffer): Promise<void> {
    try {
      await buffer.mapAsync(GPUMapMode.READ);
      this.report(new Uint32Array(buffer.getMappedRange())[0]);
      buffer.unmap();
      this.#spares.push(buffer);
    } catch {
      // The view or the device has gone.
    }
  }
}
