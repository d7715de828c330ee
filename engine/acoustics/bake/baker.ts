import { Signal } from '../../core/signal.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import { NO_PROBES, type LayoutSettings } from '../probes/layout.ts';
import type { TraceSettings } from '../reflections/tracer.ts';
import { BakeWorker } from './bake-worker.ts';
import { editedBetween, type Bodies } from '../mirror/record.ts';
import type { Measured } from './jobs.ts';
import { ProbeTable, type Probes } from './probe-table.ts';
import { TimeSlices } from '../../core/time-slices.ts';
import { sameNumbers } from './geometry/static-bodies.ts';
import { idsOf, withShutParts, type BakedDoor } from './doors/baked-door.ts';

export interface BakeSettings extends LayoutSettings, TraceSettings {}

/** Everything that a bake's result depends on. It never changes once made. */
export interface BakeInput {
  /** The static bodies and the virtual walls, with every baked door open. */
  readonly bodies: Bodies;
  readonly doors: readonly BakedDoor[];
  readonly settings: BakeSettings;
}

/** A worker has its next job at hand, so that it never waits for a busy page. */
const JOBS_A_WORKER = 2;
const MAX_PROBES_TO_TRACE = 8;
const MAX_PROBES_TO_ASSESS = 256;

/** Past this many edits at once, tracing a probe is quicker than weighing each edit against it. */
const MAX_EDITS = 2000;

/** Where there are cores to spare, one is left to the page. Each worker holds a copy of the geometry. */
function defaultWorkers(): number {
  const cores = navigator.hardwareConcurrency;
  return cores <= 2 ? cores : Math.min(4, cores - 1);
}

export const sameLayout = (a: LayoutSettings, b: LayoutSettings): boolean =>
  a.spacing === b.spacing && sameNumbers(a.bounds ?? [], b.bounds ?? []);

/** The seed is left out: another one would give other noise, but no better measurement. */
export const sameTracing = (a: TraceSettings, b: TraceSettings): boolean =>
  a.rays === b.rays && sameNumbers(a.air, b.air);

/**
 * Keeps a table of probes true to a set of bodies, in workers. A bake is `place` and then `trace`, one call at a time.
 */
export class ProbeBaker {
  table = new ProbeTable(NO_PROBES);
  /** The input that `table` was laid out for. */
  input: BakeInput | null = null;
  /** Fires when `table` is replaced, and when probes in it have been traced. */
  readonly changed = new Signal();
  /** How many probes have been traced, and how many rays cast, since the baker was made. */
  readonly stats = { probes: 0, rays: 0 };

  private readonly workers: BakeWorker[];
  /** The geometry whose edits the table's `drift` already includes. */
  private assessed: Pick<BakeInput, 'bodies' | 'doors'> = { bodies: new Map(), doors: [] };

  constructor(readonly workerCount = defaultWorkers()) {
    this.workers = Array.from({ length: workerCount }, () => new BakeWorker());
  }

  /** Takes a bake that was made earlier of the same input. */
  adopt(input: BakeInput, { layout, measured, drift }: Probes): void {
    this.assessed = input;
    this.use(input, new ProbeTable(layout, measured, drift));
  }

  /** Lays out the probes. Where the settings need too many, it changes nothing and returns why. */
  async place(input: BakeInput): Promise<string | null> {
    const { bodies, settings } = input;
    const last = this.input;
    let { table } = this;
    if (!last || !sameLayout(last.settings, settings) || editedBetween(last.bodies, bodies).length) {
      const layout = bodies.size ? await this.workers[0].run(withShutParts(input), 'place', settings) : NO_PROBES;
      if (typeof layout === 'string') return layout;
      table = await table.movedTo(layout);
    }
    if (last && !sameTracing(last.settings, settings)) table.drift.fill(1);
    this.use(input, table);
    return null;
  }

  /**
   * Traces the probes that are new or disturbed, nearest to `focus` first, for as long as `proceed` says so.
   * Resolves to whether none is left.
   */
  async trace(focus: () => Vec3Like, proceed: (traced: number, total: number) => boolean): Promise<boolean> {
    const slices = new TimeSlices();
    await this.assess();
    if (slices.due) await slices.next();
    const { table, stats } = this;
    const input = this.input as BakeInput;
    const [bodies, doors] = [withShutParts(input), input.doors.map(idsOf)];
    const queue = table.select(true);
    const total = queue.length;
    const lanes = Array.from({ length: JOBS_A_WORKER }, () => this.workers).flat();
    let traced = 0;
    let proceeding = total > 0 && proceed(0, total);
    const keepBusy = async (worker: BakeWorker): Promise<void> => {
      while (proceeding && queue.length) {
        // Fewer towards the end, so that the workers finish together.
        const count = Math.min(MAX_PROBES_TO_TRACE, Math.ceil(queue.length / (2 * lanes.length)));
        const probes = Array.from({ length: count }, () => this.takeNearest(queue, focus()));
        const points = probes.map((probe) => table.pointOf(probe));
        const measurements = await worker.run(bodies, 'trace', points, input.settings, doors);
        queue.push(...probes.slice(measurements.length));
        measurements.forEach(({ rays, ...measured }, i) => {
          table.measured[probes[i]] = measured;
          table.drift[probes[i]] = 0;
          stats.rays += rays;
          stats.probes += 1 + (measured.variants?.states.length ?? 0);
        });
        traced += measurements.length;
        this.changed.emit();
        if (!proceed(traced, total)) proceeding = false;
      }
    };
    await Promise.all(lanes.map(keepBusy));
    return traced === total;
  }

  /** Ends the workers. What is under way rejects. */
  dispose(): void {
    for (const worker of this.workers) worker.dispose();
  }

  private use(input: BakeInput, table: ProbeTable): void {
    this.input = input;
    this.table = table;
    this.changed.emit();
  }

  private takeNearest(queue: number[], point: Vec3Like): number {
    const { positions } = this.table.layout;
    let nearest = 0;
    let least = Infinity;
    for (let i = 0; i < queue.length; i++) {
      const at = 3 * queue[i];
      const squared =
        (positions[at] - point[0]) ** 2 + (positions[at + 1] - point[1]) ** 2 + (positions[at + 2] - point[2]) ** 2;
      if (squared >= least) continue;
      least = squared;
      nearest = i;
    }
    return queue.splice(nearest, 1)[0];
  }

  /** Adds to each probe's drift what the latest edits do to it. */
  private async assess(): Promise<void> {
    const { table, assessed } = this;
    const input = (this.assessed = this.input as BakeInput);
    const edited = editedBetween(assessed.bodies, input.bodies);
    const [keysBefore, keys] = [assessed, input].map(({ doors }) => new Set(doors.map(({ key }) => key)));
    const newDoors = input.doors.filter(({ key }) => !keysBefore.has(key)).map(idsOf);
    table.measured.forEach((measured, probe) => {
      if (measured?.variants?.keys.some((key) => !keys.has(key))) table.drift[probe] = 1;
    });
    if (edited.length > MAX_EDITS) table.drift.fill(1);
    const queue = edited.length || newDoors.length ? table.select(false) : [];
    if (!queue.length) return;
    const both = withShutParts(input);
    for (const id of edited) {
      const before = assessed.bodies.get(id);
      if (before) both.set(-id, { ...before, id: -id });
    }
    const keepBusy = async (worker: BakeWorker): Promise<void> => {
      while (queue.length) {
        const probes = queue.splice(-MAX_PROBES_TO_ASSESS);
        const asked = probes.map((probe) => ({
          point: table.pointOf(probe),
          measured: table.measured[probe] as Measured,
        }));
        const amounts = await worker.run(both, 'assess', edited, newDoors, asked);
        amounts.forEach((amount, i) => (table.drift[probes[i]] += amount));
      }
    };
    await Promise.all(this.workers.map(keepBusy));
  }
}
