import { messageOf } from './errors.ts';
import { scriptUrl } from './inlined.ts';
import { JobWorker } from './job-worker.ts';
import { greet } from './lifeline.ts';

/** In milliseconds, for each worker in turn. One that is killed as it starts says nothing, but nor does a slow one. */
const START_PATIENCE = [3000, 10_000, 60_000];

/** The page, the renderer and the mixer need cores too. */
const maxWorkers = (): number => Math.max(1, Math.min(4, (navigator.hardwareConcurrency || 2) - 1));

interface PoolOptions {
  /** What errors call a worker. [decoder] */
  role?: string;
  /** The milliseconds for which the last worker waits for another job. [0] */
  linger?: number;
  /** Of workers at once. */
  most?: number;
}

/** Runs jobs in a few workers, which end when no job waits: the memory of WebAssembly only ever grows. */
export class WorkerPool<Job, Result> {
  private readonly waiting: ((worker: JobWorker<Result> | null) => void)[] = [];
  private busy = 0;
  private url: string | null = null;
  private spare: { worker: JobWorker<Result>; timer: ReturnType<typeof setTimeout> } | null = null;

  /** `source` is a script that calls `serveJobs`. */
  constructor(
    private readonly source: string,
    private readonly options: PoolOptions = {},
  ) {}

  /** `patience` is the milliseconds after which a silent worker counts as dead. */
  async run(job: Job, transfer: Transferable[], signal: AbortSignal, patience?: number): Promise<Result> {
    let worker = (await this.turn()) ?? this.takeSpare();
    try {
      signal.throwIfAborted();
      if (!worker || worker.death) worker = await this.start(signal);
      return await worker.run(job, transfer, signal, patience);
    } catch (error) {
      // It may still be at work, or have a corrupt heap.
      worker?.end();
      worker = null;
      throw error;
    } finally {
      this.handOn(worker);
    }
  }

  private async start(signal: AbortSignal): Promise<JobWorker<Result>> {
    const { role = 'decoder' } = this.options;
    for (const patience of START_PATIENCE) {
      const worker = new JobWorker<Result>((this.url ??= scriptUrl(this.source)), role);
      let started = false;
      try {
        started = await worker.starts(signal, patience);
        if (started) return worker;
      } finally {
        if (!started) worker.end();
      }
    }
    throw new Error(`its ${role} did not start`);
  }

  /** Waits for a place, which may come with the last job's worker. */
  private turn(): Promise<JobWorker<Result> | null> | null {
    if (this.busy >= (this.options.most ?? maxWorkers())) return new Promise((resolve) => this.waiting.push(resolve));
    this.busy++;
    return null;
  }

  private takeSpare(): JobWorker<Result> | null {
    const { spare } = this;
    this.spare = null;
    clearTimeout(spare?.timer);
    return spare?.worker ?? null;
  }

  private handOn(worker: JobWorker<Result> | null): void {
    const next = this.waiting.shift();
    if (next) return next(worker);
    const { linger } = this.options;
    if (!worker || !linger || this.spare) worker?.end();
    else this.spare = { worker, timer: setTimeout(() => this.takeSpare()?.end(), linger) };
    if (--this.busy > 0 || !this.url) return;
    URL.revokeObjectURL(this.url);
    this.url = null;
  }
}

/** The worker's side. The typed arrays in a result are moved, not copied. */
export function serveJobs<Job, Result>(work: (job: Job) => Promise<Result>): void {
  self.onmessage = async ({ data }: MessageEvent<Job>) => {
    try {
      const result = await work(data);
      self.postMessage({ result }, { transfer: [...buffersIn(result, new Set())] });
    } catch (error) {
      self.postMessage({ error: messageOf(error) });
    }
  };
  greet();
}

function buffersIn(value: unknown, found: Set<ArrayBuffer>): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer as ArrayBuffer);
  else if (value && typeof value === 'object') for (const item of Object.values(value)) buffersIn(item, found);
  return found;
}
