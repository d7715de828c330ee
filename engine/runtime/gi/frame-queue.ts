import type { Renderer } from '../../render/renderer.ts';

/** Milliseconds of work that may wait for the GPU: enough to keep a fast one busy, and one frame of a slow one's. */
const MOST_QUEUED = 50;
const MOST_FRAMES = 4;

/** The frames that the GPU has been given and has not finished. */
export class FrameQueue {
  private length = 0;
  private lastCost = Infinity;
  private lastFinishedAt = 0;

  get full(): boolean {
    return this.length >= Math.max(1, Math.min(MOST_QUEUED / this.lastCost, MOST_FRAMES) | 0);
  }

  /** Follows the frame that was just drawn. Resolves to its milliseconds by pass, or as one `frame` without timers. */
  async add(renderer: Renderer): Promise<Record<string, number>> {
    const drawnAt = performance.now();
    this.length++;
    await renderer.settled();
    this.length--;
    const startedAt = Math.max(drawnAt, this.lastFinishedAt);
    this.lastFinishedAt = performance.now();
    const timed = Object.values(renderer.gpuTime).some(Boolean);
    const passes = timed ? renderer.gpuTime : { frame: this.lastFinishedAt - startedAt };
    this.lastCost = Object.values(passes).reduce((sum, time) => sum + time);
    return passes;
  }
}
