import { WorkerPool } from '../../../core/workers/pool.ts';
import type { GeometryJob, GeometryResult } from './job.ts';
import workerScript from './unpack.worker.ts?bundle';

/** There is one pool for each set of compression extensions, so that a worker starts only the decoders that it needs. */
const pools = new Map<string, WorkerPool<GeometryJob, GeometryResult>>();

/** `decoderScripts` are those for the job's `extensionsUsed`. Its buffers are moved to the worker, and left empty. */
export function unpackInWorker(
  job: GeometryJob,
  decoderScripts: readonly string[],
  signal: AbortSignal,
): Promise<GeometryResult> {
  const key = String(job.json.extensionsUsed);
  const pool = pools.get(key) ?? new WorkerPool([...decoderScripts, workerScript].join(';\n'));
  pools.set(key, pool);
  const transfer = new Set(job.buffers.flatMap((bytes) => bytes?.buffer ?? []));
  return pool.run(job, [...transfer], signal);
}
