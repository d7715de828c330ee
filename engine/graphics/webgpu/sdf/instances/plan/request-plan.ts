import { withSecondTry } from '../../../../../core/workers/death.ts';
import { WorkerPool } from '../../../../../core/workers/pool.ts';
import type { Primitive } from '../../../../../world/mesh.ts';
import type { SdfJob, SdfPart, SdfPlan } from './plan-sdf.ts';
import script from './plan.worker.ts?bundle';

/** A mesh with more triangles than this is planned from a cut of its hierarchy. */
const DENSE = 2 ** 16;

const pool = new WorkerPool<SdfJob, SdfPlan>(script, { role: 'distance field planner', linger: 1000 });

interface PlanRequest extends SdfJob {
  readonly parts: readonly Primitive[];
  /** All the parts of their mesh, whose hierarchies are built together. */
  readonly mesh: readonly Primitive[];
}

/** Plans an SDF in a worker. A mesh whose hierarchy cannot be built is planned in full. */
export async function requestPlan({ parts, mesh, ...job }: PlanRequest, signal: AbortSignal): Promise<SdfPlan> {
  const isDense = parts.reduce((sum, { indices }) => sum + indices.length / 3, 0) > DENSE;
  const sources: readonly SdfPart[] = isDense
    ? await import('./part-levels.ts').then(({ withLevels }) => withLevels(parts, mesh, signal)).catch(() => parts)
    : parts;
  return withSecondTry(() => {
    // To send a view would copy the whole of its buffer.
    const copies = sources.map((part) => {
      const positions = part.positions.slice();
      return 'cuts' in part
        ? { positions, indices: part.indices.slice(), cuts: part.cuts }
        : { positions, indices: part.indices.slice() };
    });
    const buffers = copies.flatMap(({ positions, indices }) => [positions.buffer, indices.buffer]);
    return pool.run({ ...job, parts: copies }, buffers, signal);
  });
}
