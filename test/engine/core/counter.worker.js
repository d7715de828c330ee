import { serveJobs } from '../../../engine/core/workers/serve.ts';

let count = 0;

serveJobs((job) => {
  if (job === 'throw') throw new Error('it was told to');
  return job === 'hang' ? new Promise(() => {}) : ++count;
});
