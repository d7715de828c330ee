/** The planner with meshoptimizer's simplifier, which only a very dense mesh is worth fetching for. */
export { default } from './proxy.worker.ts?bundle';
