import type { GpuMemory } from './memory.ts';

const MOST_PASSES = 32;
const BYTES = MOST_PASSES * 2 * 8;

/** Times the passes of a frame. Frames that begin while a reading is on its way go untimed, so none waits. */
export class GpuTimer {
  /** By pass, in the last frame that was timed. */
  milliseconds: Record<string, number> = {};
  /** Resolves when the reading on its way is in. */
  reading: Promise<void> | null = null;

  private readonly parts?: { querySet: GPUQuerySet; resolved: GPUBuffer; readable: GPUBuffer };
  private passes: string[] = [];

  constructor(private readonly memory: GpuMemory) {
    if (!memory.device.features.has('timestamp-query')) return;
    this.parts = {
      querySet: memory.device.createQuerySet({ type: 'timestamp', count: MOST_PASSES * 2 }),
      resolved: memory.buffer('timestamps', BYTES, GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC),
      readable: memory.buffer('timestamps', BYTES, GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST),
    };
  }

  /** Fields for the descriptor of a pass. Passes of one name are added up. */
  pass(label: string): { label: string; timestampWrites?: GPURenderPassTimestampWrites } {
    if (!this.parts || this.reading || this.passes.length === MOST_PASSES) return { label };
    const index = 2 * (this.passes.push(label) - 1);
    const { querySet } = this.parts;
    return { label, timestampWrites: { querySet, beginningOfPassWriteIndex: index, endOfPassWriteIndex: index + 1 } };
  }

  /** Finishes and submits the frame. */
  submit(device: GPUDevice, encoder: GPUCommandEncoder): void {
    const { parts, passes } = this;
    if (parts && passes.length) {
      encoder.resolveQuerySet(parts.querySet, 0, passes.length * 2, parts.resolved, 0);
      encoder.copyBufferToBuffer(parts.resolved, 0, parts.readable, 0, BYTES);
    }
    device.queue.submit([encoder.finish()]);
    if (parts && passes.length) this.reading = this.read(parts.readable, passes);
    this.passes = [];
  }

  dispose(): void {
    this.parts?.querySet.destroy();
    this.memory.free(this.parts?.resolved, this.parts?.readable);
  }

  private async read(buffer: GPUBuffer, passes: string[]): Promise<void> {
    let nanoseconds: BigInt64Array;
    try {
      await buffer.mapAsync(GPUMapMode.READ);
      // Firefox resolves the mapping of a buffer that has been destroyed, and throws only here.
      nanoseconds = new BigInt64Array(buffer.getMappedRange());
    } catch {
      // The scene or the device has gone, and no more frames will come.
      return;
    }
    const totals: Record<string, number> = {};
    passes.forEach((name, i) => {
      totals[name] = (totals[name] ?? 0) + Math.max(0, Number(nanoseconds[2 * i + 1] - nanoseconds[2 * i]) / 1e6);
    });
    buffer.unmap();
    this.milliseconds = totals;
    this.reading = null;
  }
}
