// The script of a bake's worker. What it throws counts as its death.
import type { Mesh } from '../../../world/mesh.ts';
import type { MirrorUpdate } from '../../mirror/feed.ts';
import { Mirror } from '../../mirror/mirror.ts';
import type { BodyRecord } from '../../mirror/record.ts';
import { ProbePlacer } from '../place/placer.ts';
import { disturbance, INFLUENCE_FLOATS } from '../trace/influence.ts';
import { EnergyTracer, type Measurement } from '../trace/tracer.ts';
import type { Jobs, Reply, Request } from './jobs.ts';

/** After this many milliseconds it reports, and learns what is most urgent by then. */
const REPORT_MS = 40;

const mirror = new Mirror();
const tracer = new EnergyTracer(mirror.world);
const meshes = new Map<number, Mesh>();
const records = new Map<number, BodyRecord>();
let placer: ProbePlacer | undefined;

function apply(update: MirrorUpdate): void {
  mirror.apply({ ...update, bodies: update.bodies.filter(({ id }) => id > 0) });
  for (const [id, mesh] of update.meshes) meshes.set(id, mesh);
  for (const id of update.removedBodies) records.delete(id);
  for (const { geometry, ...rest } of update.bodies)
    records.set(rest.id, {
      ...rest,
      geometry: typeof geometry === 'number' ? (meshes.get(geometry) as Mesh) : geometry,
    });
  for (const id of update.removedMeshes) meshes.delete(id);
}

const jobs: Jobs = {
  place(settings) {
    try {
      return (placer ??= new ProbePlacer(mirror.world, tracer.rays)).place(settings);
    } catch (error) {
      // The other kinds are faults, or a lack of memory.
      if (error instanceof Error && error.name === 'Error') return error.message;
      throw error;
    }
  },

  assess: (edited, probes) =>
    probes.map(({ point, measured }) => {
      // From a saved bake whose tracer kept another kind of record.
      if (measured.influence.length !== INFLUENCE_FLOATS) return 1;
      let sum = 0;
      for (let i = 0; i < edited.length && sum < 1; i++)
        sum += disturbance(
          tracer.rays,
          point,
          measured,
          records.get(-edited[i]) ?? null,
          records.get(edited[i]) ?? null,
        );
      return sum;
    }),

  trace(points, settings) {
    const start = performance.now();
    const measurements: Measurement[] = [];
    do measurements.push(tracer.measure(points[measurements.length], settings));
    while (measurements.length < points.length && performance.now() - start < REPORT_MS);
    return measurements;
  },
};

const reply = (message: Reply): void => self.postMessage(message);

self.onmessage = ({ data }: MessageEvent<Request>) => {
  if ('update' in data) apply(data.update);
  else reply({ result: Reflect.apply(jobs[data.job], jobs, data.args) });
};

// A worker that is killed fires no event, but its locks are let go. Only secure contexts have them.
Promise.resolve()
  .then(() => {
    const lock = `meep bake ${crypto.randomUUID()}`;
    return navigator.locks.request(lock, () => new Promise(() => reply({ lock })));
  })
  .catch(() => reply({ lock: null }));
