import { WorkerClient, type WorkerOptions } from './client.ts';

/** In milliseconds. A job's buffers are moved to its worker, so they are kept back until one has surely started. */
export const START_TIMEOUTS = [3000, 10_000, 60_000];

/** The page, the renderer and the mixer need cores too. */
export const spareCores = (): number => Math.max(1, Math.min(4, navigator.hardwareConcurrency - 1));

interface PoolOptions extends Partial<Pick<WorkerOptions, 'role' | 'linger'>> {
  /** How many workers may run at once. */
  readonly maxWorkers?: number;
}

/**
 * Runs independent jobs in a few workers. They end when no job waits, since the memory of WebAssembly only ever grows;
 * with `linger`, the last one waits that long.
 */
export class WorkerPool<Job, Result> {
  readonly #waiting: ((client: WorkerClient<Job, Result> | null) => void)[] = [];
  #busy = 0;
  #spare: WorkerClient<Job, Result> | null = null;

  /** `source` is a script that calls `serveJobs`. */
  constructor(
    private readonly source: string,
    private readonly options: PoolOptions = {},
  ) {}

  /** `timeout` is the milliseconds after which a silent worker counts as dead. Aborting ends the job's worker. */
  async run(job: Job, transfer: Transferable[], signal: AbortSignal, timeout?: number): Promise<Result> {
    const client = (await this.#turn()) ?? this.#takeClient();
    const cancel = (): void => client.dispose(signal.reason);
    signal.addEventListener('abort', cancel);
    try {
      signal.throwIfAborted();
      return await client.run((thread) => thread.call(job, transfer, timeout));
    } finally {
      signal.removeEventListener('abort', cancel);
      this.#handOn(client.failure ? null : client);
    }
  }

  /** Waits for a place in the pool, which may come with the last job's worker. */
  #turn(): Promise<WorkerClient<Job, Result> | null> | null {
    if (this.#busy >= (this.options.maxWorkers ?? spareCores()))
      return new Promise((resolve) => this.#waiting.push(resolve));
    this.#busy++;
    return null;
  }

  #takeClient(): WorkerClient<Job, Result> {
    const spare = this.#spare;
    this.#spare = null;
    return spare ?? new WorkerClient(this.source, { role: 'decoder', ...this.options, startTimeouts: START_TIMEOUTS });
  }

  #handOn(client: WorkerClient<Job, Result> | null): void {
    const next = this.#waiting.shift();
    if (next) return next(client);
    this.#busy--;
    if (!client) return;
    if (!this.options.linger) return client.dispose();
    this.#spare?.dispose();
    this.#spare = client;
  }
}
