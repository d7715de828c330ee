import { nextTask } from './next-task.ts';

/** The page gets a turn after this long, in milliseconds. Each worker is fed in slices of its own, and they add up. */
const SLICE_MS = 3;

/** Cuts long work on the page's thread into short tasks: `if (slices.due) await slices.next()`. */
export class TimeSlices {
  #end = performance.now() + SLICE_MS;

  get due(): boolean {
    return performance.now() > this.#end;
  }

  async next(): Promise<void> {
    await nextTask();
    this.#end = performance.now() + SLICE_MS;
  }
}
