import type { WorkQueue } from './timed-gpu.ts';

/** Firefox looks for finished work every 100 ms, and no browser is known to be later than this many. */
export const LONGEST_LAG = 110;

/** How long after the GPU has finished some work the browser may take to say so. */
export class Lag {
  /** The last two measurements. Until there are some, it errs on the long side, which only deepens a queue. */
  private recent = [LONGEST_LAG, LONGEST_LAG];
  private measuring: Promise<void> | null = null;

  constructor(private readonly queue: WorkQueue) {}

  get milliseconds(): number {
    return Math.max(...this.recent);
  }

  /** Call it when the GPU has just run out of work: the time that it takes to finish nothing is all lag. */
  measure(): Promise<void> {
    return (this.measuring ??= this.timeNothing());
  }

  private async timeNothing(): Promise<void> {
    const start = performance.now();
    // It rejects when the device is lost, which is dealt with elsewhere.
    await this.queue.onSubmittedWorkDone().catch(() => undefined);
    this.recent = [this.recent[1], Math.min(performance.now() - start, LONGEST_LAG)];
    this.measuring = null;
  }
}

const lags = new WeakMap<WorkQueue, Lag>();

export function lagOf(queue: WorkQueue): Lag {
  if (!lags.has(queue)) lags.set(queue, new Lag(queue));
  return lags.get(queue) as Lag;
}
