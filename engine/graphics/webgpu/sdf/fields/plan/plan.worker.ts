import { serveJobs } from '../../../../../core/worker-pool.ts';
import { planField, type FieldJob } from './plan-field.ts';

serveJobs(async (job: FieldJob) => planField(job));
