/** The page gets a turn after this long, in milliseconds. */
const SLICE_MS = 8;

/** Unlike a timer, a message is not slowed in a background tab. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

/** Cuts long work on the page's thread into short tasks: `if (slices.due) await slices.next()`. */
export class Slices {
  private end = performance.now() + SLICE_MS;

  get due(): boolean {
    return performance.now() > this.end;
  }

  async next(): Promise<void> {
    await nextTask();
    this.end = performance.now() + SLICE_MS;
  }
}
