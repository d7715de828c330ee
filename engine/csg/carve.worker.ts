import { serveJobs } from '../core/workers/serve.ts';
import { carve } from './carve.ts';
import { loadKernel } from './kernel.ts';
import type { Recipe } from './recipe.ts';

let kernel: ReturnType<typeof loadKernel> | undefined;

serveJobs(async (recipe: Recipe) => carve(await (kernel ??= loadKernel()), recipe));
