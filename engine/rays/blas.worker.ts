import { serveJobs } from '../core/workers/serve.ts';
import { buildBlas, type Triangles } from './build-bvh.ts';

// The BLAS is a view of the builder's memory, which cannot be moved to the page.
serveJobs(([module, triangles]: [WebAssembly.Module, Triangles]) => buildBlas(module, triangles).slice());
