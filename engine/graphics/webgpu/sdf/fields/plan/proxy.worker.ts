import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { serveJobs } from '../../../../../core/workers/serve.ts';
import { planField, type FieldJob } from './plan-field.ts';
import { simplify } from './simplify.ts';

serveJobs(async (job: FieldJob) => {
  await MeshoptSimplifier.ready;
  return planField(job, simplify);
});
