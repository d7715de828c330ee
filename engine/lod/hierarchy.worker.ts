import { MeshoptClusterizer } from 'meshoptimizer/clusterizer';
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { serveJobs } from '../core/workers/serve.ts';
import { buildHierarchies, type MeshJob } from './build/build-hierarchy.ts';

serveJobs(async (job: MeshJob) => {
  await Promise.all([MeshoptClusterizer.ready, MeshoptSimplifier.ready]);
  return buildHierarchies(job);
});
