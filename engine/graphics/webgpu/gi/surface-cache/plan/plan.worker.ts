import { serveJobs } from '../../../../../core/workers/serve.ts';
import { planCards, type CardJob } from './plan-cards.ts';

serveJobs(async (job: CardJob) => planCards(job));
