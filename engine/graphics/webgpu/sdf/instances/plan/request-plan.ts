import { withSecondTry } from '../../../../../core/workers/death.ts';
import { WorkerPool } from '../../../../../core/workers/pool.ts';
import type { SdfJob, SdfPlan } from './plan-sdf.ts';
import script from './plan.worker.ts?bundle';

/** A mesh with more triangles than this is simplified first. */
const DENSE = 2 ** 16;

type Pool = WorkerPool<SdfJob, SdfPlan>;

const poolOf = (source: string): Pool => new WorkerPool(source, { role: 'distance field planner', linger: 1000 });
let plain: Pool | undefined;
let simplifying: Pool | undefined;

/** Plans an SDF in a worker. */
export async function requestPlan(job: SdfJob, signal: AbortSignal): Promise<SdfPlan> {
  const dense = job.parts.reduce((sum, { indices }) => sum + indices.length / 3, 0) > DENSE;
  const pool = dense
    ? (simplifying ??= poolOf((await import('./proxy-script.ts')).default))
    : (plain ??= poolOf(script));
  return withSecondTry(() => {
    // To send a view would copy the whole of its buffer.
    const parts = job.parts.map(({ positions, indices }) => ({
      positions: positions.slice(),
      indices: indices.slice(),
    }));
    const buffers = parts.flatMap(({ positions, indices }) => [positions.buffer, indices.buffer]);
    return pool.run({ ...job, parts }, buffers, signal);
  });
}
