import { messageOf } from '../errors.ts';
import { StartTimeout, WorkerThread } from './thread.ts';

export interface WorkerOptions {
  /** What errors call the worker, and its name in the browser's tools. */
  readonly role: string;
  /** The milliseconds for which an idle worker waits for another task before it ends. [0] */
  readonly linger?: number;
  /** The client gives up after this many failures in a row. [1] */
  readonly attempts?: number;
  /**
   * With these, a task begins only once its worker has started. One that is killed as it starts says nothing, but nor
   * does a slow one, so a new worker is tried for each of these timeouts in turn. They are in milliseconds.
   */
  readonly startTimeouts?: readonly number[];
  /** A worker has ended, and all the state that it was sent has gone with it. */
  onEnd?(): void;
}

/**
 * Keeps a worker for as long as there is work for it. It starts with the first task, ends when it is idle, and is
 * replaced if it fails. Once the client has given up, every task rejects at once, and the caller may fall back.
 */
export class WorkerClient<Job, Result> {
  /** Why it takes no more tasks. */
  failure: { readonly reason: unknown } | null = null;

  #thread: WorkerThread<Job, Result> | null = null;
  #tasks = 0;
  #failures = 0;
  #silentStarts = 0;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  /** `source` is a script that calls `serveJobs`. */
  constructor(
    private readonly source: string,
    private readonly options: WorkerOptions,
  ) {}

  /** Runs a task, and runs it again from the start on a new worker if it fails. Tasks may overlap. */
  async run<T>(task: (thread: WorkerThread<Job, Result>) => Promise<T>): Promise<T> {
    clearTimeout(this.#idleTimer);
    this.#tasks++;
    try {
      while (!this.failure) {
        const thread = (this.#thread ??= this.#spawn());
        if (!thread) continue;
        try {
          if (this.options.startTimeouts) await thread.started;
          // A task that set up state for a worker that has just ended would leave that state to the next one.
          if (thread !== this.#thread) continue;
          const result = await task(thread);
          this.#failures = this.#silentStarts = 0;
          return result;
        } catch (error) {
          thread.end(error);
        }
      }
      throw this.failure.reason;
    } finally {
      if (!--this.#tasks && this.#thread)
        this.#idleTimer = setTimeout(() => this.#thread?.end(null), this.options.linger);
    }
  }

  /** Ends the worker for good. The tasks under way, and all later ones, reject with the reason. */
  dispose(reason: unknown = new Error('it was cancelled')): void {
    this.failure ??= { reason };
    clearTimeout(this.#idleTimer);
    this.#thread?.end(reason);
  }

  #spawn(): WorkerThread<Job, Result> | null {
    const { role, startTimeouts } = this.options;
    const timeout = startTimeouts?.[this.#silentStarts] ?? startTimeouts?.at(-1);
    try {
      return new WorkerThread(this.source, role, timeout, (reason) => this.#ended(reason));
    } catch (error) {
      this.#countFailure(error);
      return null;
    }
  }

  #ended(reason: unknown): void {
    this.#thread = null;
    this.options.onEnd?.();
    const mayBeSlow = reason instanceof StartTimeout && this.options.startTimeouts?.[++this.#silentStarts];
    if (this.#tasks && !mayBeSlow) this.#countFailure(reason);
  }

  #countFailure(reason: unknown): void {
    const { attempts = 1 } = this.options;
    if (++this.#failures < attempts) return;
    const inARow = `its worker failed ${attempts} times in a row (${messageOf(reason)})`;
    this.failure ??= { reason: attempts > 1 ? new Error(inARow) : reason };
  }
}
