import { serveJobs } from '../core/workers/serve.ts';
import { buildMeshTree, type Triangles } from './build-tree.ts';

// The tree is a view of the builder's memory, which cannot be moved to the page.
serveJobs(([module, triangles]: [WebAssembly.Module, Triangles]) => buildMeshTree(module, triangles).slice());
