import { serveJobs } from '../../../core/workers/serve.ts';
import { createPoser } from '../deformation/poser.ts';
import { decoders } from './decoders.ts';
import type { GeometryJob, GeometryResult } from './job.ts';
import { repairNormals, repairValues } from './repair.ts';
import { unpackGeometry } from './unpack.ts';
import { unroll } from './unroll.ts';

serveJobs(async (job: GeometryJob): Promise<GeometryResult> => {
  const [draco, meshopt] = await Promise.all([decoders.draco, decoders.meshopt]);
  return unpackGeometry(job, { draco, meshopt, createPoser, repairs: { repairNormals, repairValues, unroll } });
});
