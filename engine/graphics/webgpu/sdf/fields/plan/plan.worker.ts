import { serveJobs } from '../../../../../core/workers/serve.ts';
import { planField, type FieldJob } from './plan-field.ts';

serveJobs(async (job: FieldJob) => planField(job));
