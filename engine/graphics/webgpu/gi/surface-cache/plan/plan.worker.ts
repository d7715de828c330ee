import { serveJobs } from '../../../../../core/worker-pool.ts';
import { planCards, type CardJob } from './plan-cards.ts';

serveJobs(async (job: CardJob) => planCards(job));
