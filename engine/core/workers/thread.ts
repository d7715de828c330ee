import { messageOf, policyNeeds } from '../errors.ts';
import { scriptUrl } from '../inlined.ts';
import { WorkerDeath } from './death.ts';
import type { WorkerMessage } from './serve.ts';

/** A worker said nothing in the time that it was given to start. */
export class StartTimeout extends Error {}

interface Pending<T> {
  resolve(value: T): void;
  reject(reason: unknown): void;
}

/** One `Worker` that calls `serveJobs`, from its start to its end. `WorkerClient` makes them. */
export class WorkerThread<Job, Result> {
  /** Resolves when its script has run, and rejects if it ends before that. */
  readonly started: Promise<void>;

  #greeting!: Pending<void>;
  readonly #replies: Pending<Result>[] = [];
  readonly #worker: Worker;
  readonly #url: string;
  #ended: { reason: unknown } | null = null;

  constructor(
    source: string,
    private readonly role: string,
    startTimeout: number | undefined,
    private readonly onEnd: (reason: unknown) => void,
  ) {
    this.#url = scriptUrl(source);
    try {
      this.#worker = new Worker(this.#url, { name: `meep ${role}` });
    } catch (error) {
      URL.revokeObjectURL(this.#url);
      throw error;
    }
    this.started = new Promise((resolve, reject) => (this.#greeting = { resolve, reject }));
    const timer =
      startTimeout && setTimeout(() => this.end(new StartTimeout(`its ${role} did not start`)), startTimeout);
    const stopTimer = (): void => clearTimeout(timer);
    this.started.then(stopTimer, stopTimer);
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onmessageerror = () => this.#die('gave an answer that could not be read');
    this.#worker.onerror = (event) => {
      // An error may come after the worker has been ended, and must not reach the page then either.
      event.preventDefault();
      this.#die(`could not run (${messageOf(event.message || policyNeeds('worker-src blob:'))})`);
    };
  }

  /** Posts a job. Not every death is told, so a worker that has not answered after `timeout` milliseconds is ended. */
  call(job: Job, transfer: Transferable[] = [], timeout?: number): Promise<Result> {
    const timer = timeout && setTimeout(() => this.#die('stopped answering'), timeout);
    return new Promise<Result>((resolve, reject) => {
      if (this.#ended) return reject(this.#ended.reason);
      this.#replies.push({ resolve, reject });
      try {
        this.#worker.postMessage(job, transfer);
      } catch (error) {
        this.end(error);
      }
    }).finally(() => clearTimeout(timer));
  }

  /** Terminates the worker. All that wait for it reject with the reason. */
  end(reason: unknown): void {
    if (this.#ended) return;
    this.#ended = { reason };
    this.#worker.terminate();
    URL.revokeObjectURL(this.#url);
    for (const { reject } of [this.#greeting, ...this.#replies.splice(0)]) reject(reason);
    this.onEnd(reason);
  }

  #die(how: string): void {
    this.end(new WorkerDeath(`its ${this.role} ${how}`));
  }

  #receive(message: WorkerMessage<Result>): void {
    if ('result' in message) return this.#replies.shift()?.resolve(message.result);
    // A job that threw may have left the worker's heap, or its copy of the world, half changed.
    if ('error' in message) return this.end(new Error(message.error));
    this.#greeting.resolve();
    if (message.lock) navigator.locks.request(message.lock, () => this.#die('was stopped')).catch(() => {});
  }
}
