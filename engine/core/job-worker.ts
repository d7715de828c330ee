import { messageOf, policyNeeds } from './errors.ts';
import { whenGone, type Greeting } from './lifeline.ts';

/** The fault of the worker and not of its job, which is therefore worth giving to another. */
export class WorkerDeath extends Error {}

/** Tries once more if a worker dies. A job's buffers are moved, so each attempt has to make its own. */
export const withSecondTry = <T>(attempt: () => Promise<T>): Promise<T> =>
  attempt().catch((error: unknown) => (error instanceof WorkerDeath ? attempt() : Promise.reject(error)));

export type Reply<Result> = { result: Result } | { error: string };

/** One worker that calls `serveJobs`, for as long as it lives. */
export class JobWorker<Result> {
  /** Why it takes no more jobs. */
  death: Error | null = null;

  private readonly worker: Worker;
  private waiting: { resolve(message: unknown): void; reject(reason: unknown): void } | null = null;

  /** `role` is what errors call it. */
  constructor(
    url: string,
    private readonly role: string,
  ) {
    const worker = (this.worker = new Worker(url, { name: `meep ${role}` }));
    worker.onmessage = ({ data }) => this.waiting?.resolve(data);
    worker.onmessageerror = () => this.end('gave an answer that could not be read');
    worker.onerror = (event) => {
      event.preventDefault();
      this.end(`could not run (${messageOf(event.message || policyNeeds('worker-src blob:'))})`);
    };
  }

  /** Resolves to whether it has started within so many milliseconds. */
  async starts(signal: AbortSignal, patience: number): Promise<boolean> {
    const greeting = await this.next<Greeting>(signal, patience);
    if (greeting) whenGone(greeting, () => this.end());
    return Boolean(greeting);
  }

  async run(job: unknown, transfer: Transferable[], signal: AbortSignal, patience?: number): Promise<Result> {
    this.worker.postMessage(job, transfer);
    const reply = await this.next<Reply<Result>>(signal, patience);
    if (!reply) throw this.end('stopped answering');
    if ('error' in reply) throw new Error(reply.error);
    return reply.result;
  }

  end(reason = 'was stopped'): Error {
    if (!this.death) this.worker.terminate();
    this.death ??= new WorkerDeath(`its ${this.role} ${reason}`);
    this.waiting?.reject(this.death);
    return this.death;
  }

  /** Its next message, or `null` once `patience` has run out. */
  private next<Message>(signal: AbortSignal, patience?: number): Promise<Message | null> {
    let onAbort: () => void;
    let timer: ReturnType<typeof setTimeout>;
    return new Promise<Message | null>((resolve, reject) => {
      this.waiting = { resolve, reject };
      signal.addEventListener('abort', (onAbort = () => reject(signal.reason)));
      if (signal.aborted || this.death) reject(signal.reason ?? this.death);
      if (patience) timer = setTimeout(resolve, patience, null);
    }).finally(() => {
      this.waiting = null;
      clearTimeout(timer);
      signal.removeEventListener('abort', onAbort);
    });
  }
}
