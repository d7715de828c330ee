import { messageOf } from '../core/errors.ts';
import { scriptUrl } from '../core/inlined.ts';

type Reply<Result> = { result: Result } | { error: string };

/** The page, the renderer and the mixer need cores too. */
const maxWorkers = (): number => Math.max(1, Math.min(4, (navigator.hardwareConcurrency || 2) - 1));

/** Runs jobs in a few workers, which end as soon as no job waits: a decoder's memory only ever grows. */
export class WorkerPool<Job, Result> {
  private readonly waiting: ((worker: Worker | null) => void)[] = [];
  private busy = 0;
  private url: string | null = null;

  /** `source` is a script that calls `serveJobs`. */
  constructor(private readonly source: string) {}

  async run(job: Job, transfer: Transferable[], signal: AbortSignal): Promise<Result> {
    let worker = await this.turn();
    try {
      signal.throwIfAborted();
      worker ??= new Worker((this.url ??= scriptUrl(this.source)), { name: 'meep decoder' });
      return await exchange<Result>(worker, job, transfer, signal);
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
    if (this.busy >= maxWorkers()) return new Promise((resolve) => this.waiting.push(resolve));
    this.busy++;
    return null;
  }

  private handOn(worker: Worker | null): void {
    const next = this.waiting.shift();
    if (next) return next(worker);
    worker?.terminate();
    if (--this.busy > 0 || !this.url) return;
    URL.revokeObjectURL(this.url);
    this.url = null;
  }
}

function exchange<Result>(
  worker: Worker,
  job: unknown,
  transfer: Transferable[],
  signal: AbortSignal,
): Promise<Result> {
  let onAbort: () => void;
  return new Promise<Result>((resolve, reject) => {
    signal.addEventListener('abort', (onAbort = () => reject(signal.reason)));
    worker.onmessage = ({ data }: MessageEvent<Reply<Result>>) =>
      'error' in data ? reject(new Error(data.error)) : resolve(data.result);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(
        new Error(`its decoder could not run (${event.message ?? 'allow "worker-src blob:" in the page\'s CSP'})`),
      );
    };
    worker.postMessage(job, transfer);
  }).finally(() => signal.removeEventListener('abort', onAbort));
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
