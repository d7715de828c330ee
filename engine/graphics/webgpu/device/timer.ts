import { SharedPool } from '../../../core/shared-pool.ts';
import type { GpuMemory } from './memory.ts';
import { passTimes } from './pass-times.ts';

const MOST_PASSES = 32;
/** The query after those of the passes. It holds the end of the last pass that was not timed. */
const UNTIMED_END = 2 * MOST_PASSES;
const BYTES = (UNTIMED_END + 2) * 8;

interface Queries {
  readonly querySet: GPUQuerySet;
  /** Whether `UNTIMED_END` has been written. Resolving a query that has not can hang a device. */
  hasUntimedEnd: boolean;
  /** When the last pass that any timer has read ended. */
  timedEnd: bigint;
}

/** Metal allows a process 32 query sets. One serves all timers, since each resolves a frame's queries as it submits. */
const sharedQueries = new SharedPool<GPUDevice, Queries>(
  (device) => ({
    querySet: device.createQuerySet({ type: 'timestamp', count: UNTIMED_END + 1 }),
    hasUntimedEnd: false,
    timedEnd: 0n,
  }),
  ({ querySet }) => querySet.destroy(),
);

const later = (a: bigint, b: bigint): bigint => (a > b ? a : b);

/** Times the passes of a frame. Frames that begin while a reading is on its way go untimed, so none waits. */
export class GpuTimer<Tag = unknown> {
  /** Passes that begin while this is false are left out of the next reading. */
  enabled = true;
  /** What the passes that begin now are filed under in `tags`. */
  tag: Tag | undefined;
  readonly tags: Record<string, Tag> = {};
  /** By pass, in the last frame that was timed. Each reading is a new object. */
  milliseconds: Record<string, number> = {};
  /** Resolves when the reading on its way is in. */
  reading: Promise<void> | null = null;

  #parts?: { queries: Queries; resolved: GPUBuffer; readable: GPUBuffer };
  #passes: string[] = [];
  #hasUntimedPass = false;

  constructor(private readonly memory: GpuMemory) {
    if (!memory.device.features.has('timestamp-query')) return;
    this.#parts = {
      queries: sharedQueries.acquire(memory.device),
      resolved: memory.buffer('timestamps', BYTES, GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC),
      readable: memory.buffer('timestamps', BYTES, GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST),
    };
  }

  /** Fields for the descriptor of a pass. Passes of one name are added up. */
  pass(label: string): { label: string; timestampWrites?: GPURenderPassTimestampWrites } {
    if (!this.#parts || !this.enabled || this.#passes.length === MOST_PASSES) return { label };
    if (this.tag) this.tags[label] = this.tag;
    const { querySet } = this.#parts.queries;
    if (this.reading) {
      this.#hasUntimedPass = true;
      return { label, timestampWrites: { querySet, endOfPassWriteIndex: UNTIMED_END } };
    }
    const index = 2 * (this.#passes.push(label) - 1);
    return { label, timestampWrites: { querySet, beginningOfPassWriteIndex: index, endOfPassWriteIndex: index + 1 } };
  }

  /** Leaves the frame's passes so far untimed. */
  forget(): void {
    this.#passes = [];
  }

  /** Finishes and submits the frame. */
  submit(device: GPUDevice, encoder: GPUCommandEncoder): void {
    const parts = this.#parts;
    const passes = this.#passes;
    if (parts && passes.length) {
      const { querySet, hasUntimedEnd } = parts.queries;
      encoder.resolveQuerySet(querySet, 0, passes.length * 2, parts.resolved, 0);
      if (hasUntimedEnd) encoder.resolveQuerySet(querySet, UNTIMED_END, 1, parts.resolved, UNTIMED_END * 8);
      encoder.copyBufferToBuffer(parts.resolved, 0, parts.readable, 0, BYTES);
    }
    device.queue.submit([encoder.finish()]);
    if (parts) parts.queries.hasUntimedEnd ||= this.#hasUntimedPass;
    if (parts && passes.length) this.reading = this.#read(parts.readable, parts.queries, passes);
    this.forget();
  }

  dispose(): void {
    if (!this.#parts) return;
    sharedQueries.release(this.memory.device);
    this.memory.free(this.#parts.resolved, this.#parts.readable);
    this.#parts = undefined;
  }

  async #read(buffer: GPUBuffer, queries: Queries, names: string[]): Promise<void> {
    let nanoseconds: BigUint64Array;
    try {
      await buffer.mapAsync(GPUMapMode.READ);
      // Firefox resolves the mapping of a buffer that has been destroyed, and throws only here.
      nanoseconds = new BigUint64Array(buffer.getMappedRange());
    } catch {
      // The scene or the device has gone, and no more frames will come.
      return;
    }
    const passes = names.map((name, i) => ({ name, begin: nanoseconds[2 * i], end: nanoseconds[2 * i + 1] }));
    this.milliseconds = passTimes(passes, later(queries.timedEnd, nanoseconds[UNTIMED_END]));
    queries.timedEnd = passes.map(({ end }) => end).reduce(later);
    buffer.unmap();
    this.reading = null;
  }
}
