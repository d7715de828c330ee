/** A frame's tracing aims to take this long, in milliseconds. */
const FRAME_TIME = 20;
/** Small enough for any adapter, and large enough for none to idle long. */
const FIRST_PATHS = 4096;
const MOST_PATHS = 2 ** 23;

/** Finds how many paths the GPU can trace in a frame, from how long it took over the last. */
export class Pace {
  paths = FIRST_PATHS;
  /** Whether the frame being timed is still on the GPU. */
  busy = false;

  /** What a frame costs with next to no tracing: much, on a software adapter or where the browser answers late. */
  private quickest = 10 * FRAME_TIME;

  constructor(private readonly queue: GPUQueue) {}

  /** Call it while encoding a frame of that many paths. Resolves when the GPU has finished it. */
  async time(paths: number): Promise<void> {
    this.busy = true;
    // The frame is submitted after this returns.
    await Promise.resolve();
    const start = performance.now();
    // It rejects when the device is lost, which is dealt with elsewhere.
    await this.queue.onSubmittedWorkDone().catch(() => undefined);
    const elapsed = performance.now() - start;
    this.quickest = Math.min(this.quickest, elapsed);
    const room = Math.max(FRAME_TIME, Math.min(2 * this.quickest, this.quickest + 5 * FRAME_TIME)) / (elapsed || 1);
    // A frame may have been given less than it could take, which is no reason to give the next one less.
    const next = room < 1 ? paths * room : Math.max(this.paths, paths * Math.min(room, 2));
    this.paths = Math.min(next, MOST_PATHS);
    this.busy = false;
  }
}
