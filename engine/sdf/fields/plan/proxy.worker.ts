import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { serveJobs } from '../../../core/worker-pool.ts';
import { planField, type FieldJob } from './plan-field.ts';
import type { Triangles } from './triangles.ts';

/** In cells. */
const PROXY_ERROR = 1 / 32;

function simplify({ positions, indices }: Triangles): Triangles {
  // Seams in normals and texture coordinates mean nothing to a field, and would hold the simplifier back.
  const first = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const welded = indices.map((index) => first[index]);
  const [fewer] = MeshoptSimplifier.simplify(welded, positions, 3, 0, PROXY_ERROR, ['Sparse', 'ErrorAbsolute']);
  return { positions, indices: fewer.length ? fewer : indices };
}

serveJobs(async (job: FieldJob) => {
  await MeshoptSimplifier.ready;
  return planField(job, simplify);
});
