import type { Vec3 } from '../../core/vec3.ts';
import { serveJobs } from '../../core/workers/serve.ts';
import { findUncoveredAir } from '../openings/coverage/find-uncovered-air.ts';
import type { LayoutSettings, ProbeLayout } from '../probes/layout.ts';
import { ProbePlacer } from '../probes/placement/placer.ts';
import { disturbance, INFLUENCE_FLOATS } from '../reflections/influence.ts';
import { EnergyTracer, type TraceSettings } from '../reflections/tracer.ts';
import type { BakeRequest, Jobs, Traced } from './jobs.ts';
import { BakeMirror } from './bake-mirror.ts';
import { doorsAffecting } from './doors/door-effect.ts';
import type { BakedDoorIds } from './doors/baked-door.ts';
import { shutInStates } from './doors/variants.ts';

/** A job returns after this many milliseconds, so that the page can send the probes that are most urgent by then. */
const REPORT_MS = 40;

function jobsAmong(mirror: BakeMirror): Jobs {
  const { world, records } = mirror;
  const tracer = new EnergyTracer(world);
  let placer: ProbePlacer | undefined;

  const place = (settings: LayoutSettings): ProbeLayout =>
    (placer ??= new ProbePlacer(world, tracer.rays)).place(settings);

  function measure(point: Vec3, settings: TraceSettings, all: BakedDoorIds[]): Traced {
    const open = tracer.measure(point, settings);
    const doors = doorsAffecting(tracer.rays, records, point, open, all);
    if (!doors.length) return open;
    const others = shutInStates(doors).map((shut) => mirror.whileShut(shut, () => tracer.measure(point, settings)));
    return {
      ...open,
      rays: others.reduce((sum, { rays }) => sum + rays, open.rays),
      variants: { keys: doors.map(({ key }) => key), states: others.map(({ reverberation }) => reverberation) },
    };
  }

  return {
    place(settings) {
      try {
        return place(settings);
      } catch (error) {
        // The other kinds are faults, or a lack of memory.
        if (error instanceof Error && error.name === 'Error') return error.message;
        throw error;
      }
    },

    assess: (edited, doors, probes) =>
      probes.map(({ point, measured }) => {
        // From a saved bake whose tracer kept another kind of record.
        if (measured.influence.length !== INFLUENCE_FLOATS) return 1;
        let sum = doorsAffecting(tracer.rays, records, point, measured, doors).length;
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

    trace(points, settings, doors) {
      const start = performance.now();
      const measurements: Traced[] = [];
      do measurements.push(measure(points[measurements.length], settings, doors));
      while (measurements.length < points.length && performance.now() - start < REPORT_MS);
      return measurements;
    },

    findUncoveredAir: (rooms, known) =>
      findUncoveredAir(tracer.rays, place({ spacing: null, bounds: null }), rooms, known),
  };
}

/** Makes this worker one that bakes. */
export function serveBakes(): void {
  const mirror = new BakeMirror();
  const jobs = jobsAmong(mirror);
  const serve = (request: BakeRequest): unknown =>
    'update' in request ? mirror.apply(request.update) : Reflect.apply(jobs[request.job], jobs, request.args);
  serveJobs(serve, { transfer: false });
}
