import type { Bands } from '../../../core/bands.ts';
import type { Box } from '../../../core/box.ts';
import { EARLY_BINS, type Reverberation } from '../../../core/reverberation.ts';
import type { Measured } from '../jobs.ts';
import type { Probes } from '../probe-table.ts';
import { TimeSlices } from '../../../core/time-slices.ts';
import { countStates, MAX_DOORS, type Variants } from '../doors/variants.ts';
import { MAX_PROBES, type ProbeLayout } from '../../probes/layout.ts';
import { expectIntact, type CheckedTable, type Numbers } from '../../../saved/checked-table.ts';
import { checkColumns } from '../../../saved/columns.ts';
import { openFile } from '../../../saved/file.ts';
import { BAKE, IDENTIFIER, LAYOUT, MEASUREMENTS, SETTINGS, VARIANTS, VERSION, type SavedBake } from './format.ts';

/** No real coordinate or length comes near this many metres. */
const FAR = 1e18;
/** No tracer finds an RT60 (in seconds) or a level (as a ratio of energies) beyond these. */
const LONGEST_DECAY = 1000;
const HIGHEST_LEVEL = 1e9;
const HIGHEST_EARLY = 4.001;

async function readSettings(table: CheckedTable, slices: TimeSlices): Promise<SavedBake['settings']> {
  const spacing = table.double(SETTINGS.spacing);
  const bounds = table.vector(SETTINGS.bounds, Float64Array);
  const air = table.vector(SETTINGS.air, Float64Array);
  await checkColumns(
    {
      spacing: [Float64Array.of(spacing), 1, 0, FAR],
      bounds: [bounds, bounds.length && 6, -FAR, FAR],
      air: [air, 3, 0, 1],
    },
    slices,
  );
  return {
    spacing: spacing || null,
    bounds: bounds.length ? ([...bounds] as Box) : null,
    rays: table.uint(SETTINGS.rays) || null,
    air: [...air] as Bands,
  };
}

async function readLayout(table: CheckedTable, slices: TimeSlices): Promise<ProbeLayout> {
  const positions = table.vector(LAYOUT.positions, Float64Array);
  const spacings = table.vector(LAYOUT.spacings, Float32Array);
  const offsets = table.vector(LAYOUT.offsets, Uint32Array);
  const targets = table.vector(LAYOUT.targets, Uint32Array);
  const weights = table.vector(LAYOUT.weights, Float32Array);
  const count = spacings.length;
  const edges = targets.length;
  expectIntact(count <= MAX_PROBES, `it has ${count} probes, over the limit of ${MAX_PROBES}`);
  await checkColumns(
    {
      positions: [positions, 3 * count, -FAR, FAR],
      spacings: [spacings, count, Number.MIN_VALUE, FAR],
      offsets: [offsets, count + 1, 0, edges],
      targets: [targets, edges, 0, count - 1],
      weights: [weights, edges, 0, FAR],
    },
    slices,
  );
  const ordered = offsets.every((offset, row) => (row ? offset >= offsets[row - 1] : offset === 0));
  expectIntact(ordered && offsets[count] === edges, 'the rows of its graph are out of order');
  return { count, positions, spacings, offsets, targets, weights };
}

async function readReverberations(
  table: CheckedTable,
  slots: Record<keyof Reverberation, number>,
  count: number,
  slices: TimeSlices,
): Promise<(Reverberation | null)[]> {
  const [rt60, level, early] = [slots.rt60, slots.level, slots.early].map((slot) => table.vector(slot, Float64Array));
  await checkColumns(
    {
      rt60: [rt60, 3 * count, 0, LONGEST_DECAY],
      level: [level, 3 * count, 0, HIGHEST_LEVEL],
      early: [early, EARLY_BINS * count, 0, HIGHEST_EARLY],
    },
    slices,
  );
  expectIntact(
    rt60.every((seconds, i) => !seconds === !level[i]),
    'a band has a decay or a level, but not both',
  );
  const bandsOf = (numbers: Numbers, at: number): Bands => [numbers[at], numbers[at + 1], numbers[at + 2]];
  const all: (Reverberation | null)[] = [];
  for (let row = 0; row < count; row++) {
    const own = {
      rt60: bandsOf(rt60, 3 * row),
      level: bandsOf(level, 3 * row),
      early: Array.from(early.subarray(EARLY_BINS * row, EARLY_BINS * (row + 1))),
    };
    all.push(own.rt60.some(Boolean) ? own : null);
    if (slices.due) await slices.next();
  }
  return all;
}

/** Reads the door variants of each probe. */
async function readVariants(table: CheckedTable, count: number, slices: TimeSlices): Promise<(Variants | null)[]> {
  const counts = table.vector(VARIANTS.counts, Uint32Array);
  const keys = table.vector(VARIANTS.keys, Float64Array);
  await checkColumns({ counts: [counts, count, 0, MAX_DOORS] }, slices);
  await checkColumns({ keys: [keys, counts.reduce((sum, own) => sum + own, 0), 0, Number.MAX_SAFE_INTEGER] }, slices);
  const rows = counts.reduce((sum, own) => sum + countStates(own), 0);
  const states = await readReverberations(table, VARIANTS, rows, slices);
  let [key, row] = [0, 0];
  return Array.from(counts, (own) =>
    own ? { keys: [...keys.subarray(key, (key += own))], states: states.slice(row, (row += countStates(own))) } : null,
  );
}

async function readProbes(root: CheckedTable, layout: ProbeLayout, slices: TimeSlices): Promise<Probes> {
  const { count } = layout;
  const table = root.table(BAKE.measurements);
  const influence = table.vector(MEASUREMENTS.influence, Float32Array);
  const drift = table.vector(MEASUREMENTS.drift, Float32Array);
  const width = count && Math.floor(influence.length / count);
  await checkColumns(
    { influence: [influence, width * count, -Infinity, Infinity], drift: [drift, count, 0, 1] },
    slices,
  );
  const open = await readReverberations(table, MEASUREMENTS, count, slices);
  const others = root.find(BAKE.variants, 4) ? await readVariants(root.table(BAKE.variants), count, slices) : [];
  const measured: Measured[] = [];
  for (const [probe, reverberation] of open.entries()) {
    const variants = others[probe];
    // A copy, since posting a view to a worker would send all that lies behind it.
    const own = { reverberation, influence: influence.slice(width * probe, width * (probe + 1)) };
    measured.push(variants ? { ...own, variants } : own);
    if (slices.due) await slices.next();
  }
  return { layout, measured, drift };
}

/** Trusts nothing in the file. Its errors give the cause alone; the caller names the file. */
export async function readBake(bytes: Uint8Array): Promise<SavedBake> {
  const slices = new TimeSlices();
  const root = await openFile(bytes, { name: 'a saved bake', identifier: IDENTIFIER, version: VERSION }, slices);
  const settings = await readSettings(root.table(BAKE.settings), slices);
  const layout = await readLayout(root.table(BAKE.layout), slices);
  const probes = await readProbes(root, layout, slices);
  return { fingerprint: root.ulong(BAKE.fingerprint), settings, probes };
}
