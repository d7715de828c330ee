import { FrameQueue } from '../../pacing/frame-queue.ts';

/** A frame's tracing aims to take this long, in milliseconds. */
const FRAME_TIME = 20;
/** Small enough for any adapter, and large enough for none to idle long. */
const FIRST_PATHS = 4096;
const MOST_PATHS = 2 ** 23;
const MOST_OVERHEAD = 10 * FRAME_TIME;

/** Finds how many paths the GPU can trace in a frame, from how long it took over the last. */
export class Pace {
  paths = FIRST_PATHS;

  private readonly queue: FrameQueue;
  /** What a frame costs with next to no tracing: much, on a software adapter. */
  private overhead = MOST_OVERHEAD;
  /** The paths of the frames that have finished since the last measurement. */
  private pathsTraced = 0;
  private overshot = false;

  constructor(gpuQueue: GPUQueue) {
    this.queue = new FrameQueue(gpuQueue, () => true);
  }

  /** Whether the GPU has all the frames that it should be given. */
  get busy(): boolean {
    return this.queue.full;
  }

  /** Call it while encoding a frame of that many paths. Resolves when the GPU has finished it. */
  async time(paths: number): Promise<void> {
    // The frame is submitted after this returns. It rejects when the device is lost, which is dealt with elsewhere.
    const finished = Promise.resolve().then(() => this.queue.gpuQueue.onSubmittedWorkDone());
    const run = await this.queue.add(finished.catch(() => undefined));
    this.pathsTraced += paths;
    if (!run) return;
    const traced = this.pathsTraced / run.frames;
    this.pathsTraced = 0;
    this.overhead = traced > FIRST_PATHS ? Math.min(this.overhead, run.most) : Math.min(run.least, MOST_OVERHEAD);
    const room = Math.max(FRAME_TIME, Math.min(2 * this.overhead, this.overhead + 5 * FRAME_TIME)) / (run.least || 1);
    this.overshot ||= room < 1 && traced > FIRST_PATHS;
    // Where answers come late, a frame seems to cost nothing until the GPU is full. So near that point, growth is slow.
    const growth = this.overshot && run.least < run.most / 2 ? 1.2 : 2;
    // A frame may have been given less than it could take, which is no reason to give the next one less.
    const next = room < 1 ? traced * room : Math.max(this.paths, traced * Math.min(room, growth));
    this.paths = Math.min(next, MOST_PATHS);
  }
}
