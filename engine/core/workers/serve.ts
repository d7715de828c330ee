// The worker's side of `WorkerClient`.
import { messageOf } from '../errors.ts';

/** A worker sends `lock` once, when it has started. It answers every job, in order, with `result` or `error`. */
export type WorkerMessage<Result> = { lock: string | null } | { result: Result } | { error: string };

/** Makes this worker answer jobs. The typed arrays in a result are moved to the page, unless the worker keeps them. */
export function serveJobs<Job, Result>(work: (job: Job) => Result | Promise<Result>, { transfer = true } = {}): void {
  const post = (message: WorkerMessage<Result>, moved: ArrayBuffer[] = []): void =>
    self.postMessage(message, { transfer: moved });

  self.onmessage = async ({ data }: MessageEvent<Job>) => {
    try {
      const result = await work(data);
      post({ result }, transfer ? [...buffersIn(result, new Set())] : []);
    } catch (error) {
      post({ error: messageOf(error) });
    }
  };

  // A worker that is killed fires no event, but its locks are let go. So it holds one, for which the page waits.
  const holdLock = async (): Promise<void> => {
    const lock = `meep ${crypto.randomUUID()}`;
    await navigator.locks.request(lock, () => new Promise(() => post({ lock })));
  };
  // There are no locks outside a secure context.
  holdLock().catch(() => post({ lock: null }));
}

function buffersIn(value: unknown, found: Set<ArrayBuffer>): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer as ArrayBuffer);
  else if (value && typeof value === 'object') for (const item of Object.values(value)) buffersIn(item, found);
  return found;
}
