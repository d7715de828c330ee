/** A timer takes nothing longer. */
const LONGEST_DELAY = 2 ** 31 - 1;

/** Rejects with the signal's reason as soon as there is one, whatever becomes of the work. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Lets builds take turns, in the order that they came. */
export class BuildLock {
  private last: Promise<unknown> = Promise.resolve();

  /**
   * A turn ends with its work, after `seconds`, or when `abandon` fires. In the last two cases it rejects, the next
   * turn begins, and the work's own signal is aborted: it must then publish nothing, and its end unlocks nothing.
   */
  run<T>(work: (signal: AbortSignal) => Promise<T>, seconds: number, abandon: AbortSignal): Promise<T> {
    const turn = this.last.then(() => {
      abandon.throwIfAborted();
      const forfeit = new AbortController();
      const overdue = (): void => forfeit.abort(new Error(`the build took more than ${seconds} s, and was given up`));
      const timer = setTimeout(overdue, Math.min(seconds * 1000, LONGEST_DELAY));
      const stop = (): void => forfeit.abort(abandon.reason);
      abandon.addEventListener('abort', stop);
      return unlessAborted(work(forfeit.signal), forfeit.signal).finally(() => {
        clearTimeout(timer);
        abandon.removeEventListener('abort', stop);
      });
    });
    this.last = turn.catch(() => undefined);
    return turn;
  }
}
