import { serveJobs } from '../../../core/workers/serve.ts';
import type { Message } from './job.ts';
import { Tracer } from './tracer.ts';

const tracer = new Tracer();
serveJobs((message: Message) => tracer.take(message));
