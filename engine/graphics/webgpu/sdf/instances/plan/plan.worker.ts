import { serveJobs } from '../../../../../core/workers/serve.ts';
import { planSdf, type SdfJob } from './plan-sdf.ts';

serveJobs(async (job: SdfJob) => planSdf(job));
