import { messageOf } from './errors.ts';
import { scriptUrl } from './inlined.ts';

type Reply<Result> = { result: Result } | { error: string };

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
  private readonly waiting: ((worker: Worker | null) => void)[] = [];
  private busy = 0;
  private url: string | null = null;
  private spare: { worker: Worker; timer: ReturnType<typeof setTimeout> } | null = null;

  /** `source` is a script that calls `serveJobs`. */
  constructor(
    private readonly source: string,
    private readonly options: PoolOptions = {},
  ) {}

  /** `patience` is the milliseconds after which a silent worker counts as dead. */
  async run(job: Job, transfer: Transferable[], signal: AbortSignal, patience?: number): Promise<Result> {
    const { role = 'decoder' } = this.options;
    let worker = (await this.turn()) ?? this.takeSpare();
    try {
      signal.throwIfAborted();
      worker ??= new Worker((this.url ??= scriptUrl(this.source)), { name: `meep ${role}` });
      return await exchange<Result>(worker, job, transfer, { signal, role, patience });
    } catch (error) {
      // It may still be at work, or have a corrupt heap.
      worker?.terminate();
      worker = null;
      throw error;
    } finally {
      this.handOn(worker);
    }
  }

  /** Waits for a place, which may come with the last job's worker. */
  private turn(): Promise<Worker | null> | null {
    if (this.busy >= (this.options.most ?? maxWorkers())) return new Promise((resolve) => this.waiting.push(resolve));
    this.busy++;
    return null;
  }

  private takeSpare(): Worker | null {
    const { spare } = this;
    this.spare = null;
    clearTimeout(spare?.timer);
    return spare?.worker ?? null;
  }

  private handOn(worker: Worker | null): void {
    const next = this.waiting.shift();
    if (next) return next(worker);
    const { linger } = this.options;
    if (!worker || !linger || this.spare) worker?.terminate();
    else this.spare = { worker, timer: setTimeout(() => this.takeSpare()?.terminate(), linger) };
    if (--this.busy > 0 || !this.url) return;
    URL.revokeObjectURL(this.url);
    this.url = null;
  }
}

function exchange<Result>(
  worker: Worker,
  job: unknown,
  transfer: Transferable[],
  { signal, role, patience }: { signal: AbortSignal; role: string; patience?: number },
): Promise<Result> {
  let onAbort: () => void;
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<Result>((resolve, reject) => {
    signal.addEventListener('abort', (onAbort = () => reject(signal.reason)));
    if (patience) timer = setTimeout(() => reject(new Error(`its ${role} stopped answering`)), patience);
    worker.onmessage = ({ data }: MessageEvent<Reply<Result>>) =>
      'error' in data ? reject(new Error(data.error)) : resolve(data.result);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(
        new Error(`its ${role} could not run (${event.message ?? 'allow "worker-src blob:" in the page\'s CSP'})`),
      );
    };
    worker.postMessage(job, transfer);
  }).finally(() => {
    clearTimeout(timer);
    signal.removeEventListener('abort', onAbort);
  });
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
}

function buffersIn(value: unknown, found: Set<ArrayBuffer>): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer as ArrayBuffer);
  else if (value && typeof value === 'object') for (const item of Object.values(value)) buffersIn(item, found);
  return found;
}
