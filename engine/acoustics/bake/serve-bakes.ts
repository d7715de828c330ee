import type { Vec3 } from '../../core/vec3.ts';
import { serveJobs } from '../../core/workers/serve.ts';
import { uncoveredAir } from '../openings/survey/uncovered.ts';
import type { LayoutSettings, ProbeLayout } from '../probes/layout.ts';
import { ProbePlacer } from '../probes/place/placer.ts';
import { disturbance, INFLUENCE_FLOATS } from '../reflections/influence.ts';
import { EnergyTracer, type TraceSettings } from '../reflections/tracer.ts';
import type { BakeRequest, Jobs, Traced } from './jobs.ts';
import { Stock } from './stock.ts';
import { valvesAt } from './valve-effect.ts';
import type { ValveIds } from './valve.ts';
import { shutInStates } from './variants.ts';

/** After this many milliseconds it reports, and learns what is most urgent by then. */
const REPORT_MS = 40;

function jobsAmong(stock: Stock): Jobs {
  const { world, records } = stock;
  const tracer = new EnergyTracer(world);
  let placer: ProbePlacer | undefined;

  const place = (settings: LayoutSettings): ProbeLayout =>
    (placer ??= new ProbePlacer(world, tracer.rays)).place(settings);

  function measure(point: Vec3, settings: TraceSettings, all: ValveIds[]): Traced {
    const open = tracer.measure(point, settings);
    const valves = valvesAt(tracer.rays, records, point, open, all);
    if (!valves.length) return open;
    const others = shutInStates(valves).map((shut) => stock.whileShut(shut, () => tracer.measure(point, settings)));
    return {
      ...open,
      rays: others.reduce((sum, { rays }) => sum + rays, open.rays),
      variants: { keys: valves.map(({ key }) => key), states: others.map(({ reverberation }) => reverberation) },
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

    assess: (edited, valves, probes) =>
      probes.map(({ point, measured }) => {
        // From a saved bake whose tracer kept another kind of record.
        if (measured.influence.length !== INFLUENCE_FLOATS) return 1;
        let sum = valvesAt(tracer.rays, records, point, measured, valves).length;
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

    trace(points, settings, valves) {
      const start = performance.now();
      const measurements: Traced[] = [];
      do measurements.push(measure(points[measurements.length], settings, valves));
      while (measurements.length < points.length && performance.now() - start < REPORT_MS);
      return measurements;
    },

    survey: (rooms, known) => uncoveredAir(tracer.rays, place({ spacing: null, bounds: null }), rooms, known),
  };
}

/** Makes this worker one that bakes. */
export function serveBakes(): void {
  const stock = new Stock();
  const jobs = jobsAmong(stock);
  const serve = (request: BakeRequest): unknown =>
    'update' in request ? stock.apply(request.update) : Reflect.apply(jobs[request.job], jobs, request.args);
  serveJobs(serve, { transfer: false });
}
