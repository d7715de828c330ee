import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { serveJobs } from '../../../../../core/workers/serve.ts';
import { planSdf, type SdfJob } from './plan-sdf.ts';
import { simplify } from './simplify.ts';

serveJobs(async (job: SdfJob) => {
  await MeshoptSimplifier.ready;
  return planSdf(job, simplify);
});
