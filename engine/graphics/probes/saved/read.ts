import { TimeSlices } from '../../../core/time-slices.ts';
import { expectIntact, type CheckedTable } from '../../../saved/checked-table.ts';
import { checkColumns } from '../../../saved/columns.ts';
import { openFile } from '../../../saved/file.ts';
import { MOST_SHIFT_STEPS } from '../lattice.ts';
import {
  createProbeSet,
  DEPTHS_LENGTH,
  HARMONICS_LENGTH,
  MAX_PROBES,
  RADIANCE_LENGTH,
  type ProbeSet,
} from '../probe-set.ts';
import { MAX_CASCADES } from '../settings.ts';
import type { Conditions } from './conditions.ts';
import {
  BRIGHTEST,
  compareProbes,
  DEAD,
  DEPTH_CODES,
  DEPTH_POWERS,
  FORMAT,
  LIGHT,
  PROBES,
  RADIANCE_CODES,
  ROUGH,
  SETTINGS,
  STRIDES,
  TERM_STEPS,
  TERMS,
  WIDTHS,
  type ColumnName,
  type SavedLight,
} from './format.ts';
import { unpack } from './packing.ts';

/** No lattice has a spacing outside these, in metres. */
const SPACINGS = [1e-5, 1e4] as const;

/** What each code stands for. One past the largest counts as that. */
const DEPTH_OF_CODE = DEPTH_CODES.map((most, i) =>
  Uint8Array.from({ length: 256 }, (_, code) => Math.round(255 * Math.min(code / most, 1) ** DEPTH_POWERS[i])),
);
const RADIANCE_OF_CODE = Float32Array.from({ length: 256 }, (_, code) => {
  const { mean, octave, most } = RADIANCE_CODES;
  return code && 2 ** ((Math.min(code, most) - mean) / octave);
});

async function readConditions(root: CheckedTable, slices: TimeSlices): Promise<Conditions> {
  const table = root.table(LIGHT.settings);
  const spacing = table.double(SETTINGS.spacing);
  const cascades = table.uint(SETTINGS.cascades);
  const sky = table.vector(SETTINGS.sky, Float32Array);
  await checkColumns(
    {
      spacing: [Float64Array.of(spacing), 1, 0, SPACINGS[1]],
      cascades: [Uint32Array.of(cascades), 1, 0, MAX_CASCADES],
      sky: [sky, sky.length, -Infinity, Infinity],
    },
    slices,
  );
  const [fingerprint, moving, lights] = [LIGHT.fingerprint, LIGHT.moving, LIGHT.lights].map((slot) => root.ulong(slot));
  return { fingerprint, moving, lights, spacing: spacing || null, cascades: cascades || null, sky };
}

async function placeProbes(
  probes: ProbeSet,
  points: Float64Array,
  states: Int8Array,
  slices: TimeSlices,
): Promise<void> {
  expectIntact(points.every(Number.isSafeInteger), 'a probe is off the lattice');
  probes.points.set(points);
  for (let probe = 0; probe < probes.count; probe++) {
    const [cascade, state, ...shift] = states.subarray(WIDTHS.states * probe, WIDTHS.states * (probe + 1));
    const isKnown = cascade >= 0 && cascade < MAX_CASCADES && state >= DEAD && state <= ROUGH;
    const isNear = shift.every((steps) => Math.abs(steps) <= MOST_SHIFT_STEPS);
    expectIntact(isKnown && isNear, 'a number in "states" is out of range');
    probes.cascades[probe] = cascade;
    probes.alive[probe] = Number(state !== DEAD);
    probes.rough[probe] = Number(state === ROUGH);
    probes.shifts.set(shift, 3 * probe);
    expectIntact(!probe || compareProbes(probes, probe - 1, probe) < 0, 'its probes are out of order');
    if (slices.due) await slices.next();
  }
}

async function readHarmonics(
  harmonics: Float32Array,
  alive: Uint8Array,
  [meanBytes, termBytes]: Uint8Array[],
  slices: TimeSlices,
): Promise<void> {
  const [means, terms] = [new Float32Array(meanBytes.buffer), new Int16Array(termBytes.buffer)];
  await checkColumns(
    {
      means: [means, 3 * alive.length, 0, BRIGHTEST],
      harmonics: [terms, TERMS * alive.length, -2 * TERM_STEPS, 2 * TERM_STEPS],
    },
    slices,
  );
  for (let probe = 0; probe < alive.length; probe++) {
    for (let i = 0; alive[probe] && i < HARMONICS_LENGTH; i++) {
      const share = i < 3 ? 1 : terms[TERMS * probe + i - 3] / TERM_STEPS;
      harmonics[HARMONICS_LENGTH * probe + i] = share * means[3 * probe + (i % 3)];
    }
    if (slices.due) await slices.next();
  }
}

async function readProbes(root: CheckedTable, slices: TimeSlices): Promise<ProbeSet> {
  const [spacing, count] = [root.double(LIGHT.spacing), root.uint(LIGHT.count)];
  expectIntact(count <= MAX_PROBES, `it has ${count} probes, over the limit of ${MAX_PROBES}`);
  expectIntact(spacing >= SPACINGS[0] && spacing <= SPACINGS[1], 'its spacing is out of range');
  const table = root.table(LIGHT.probes);
  const packed = (name: ColumnName): Uint8Array<ArrayBuffer> => table.vector(PROBES[name], Uint8Array);
  const column = (name: ColumnName): Promise<Uint8Array> =>
    unpack(packed(name), count * WIDTHS[name], STRIDES[name], slices);

  // A false count shows here, before the memory for that many is taken.
  const [points, states] = [await column('points'), await column('states')];
  const probes = createProbeSet(spacing, count, packed('radiance').length > 0, packed('emittedMeans').length > 0);
  const { alive, harmonics, depths, radiance, emitted } = probes;
  await placeProbes(probes, new Float64Array(points.buffer), new Int8Array(states.buffer), slices);
  await readHarmonics(harmonics, alive, [await column('means'), await column('harmonics')], slices);
  if (emitted)
    await readHarmonics(emitted, alive, [await column('emittedMeans'), await column('emittedHarmonics')], slices);
  const depthCodes = await column('depths');
  const radianceCodes = radiance ? await column('radiance') : [];
  for (let probe = 0; probe < count; probe++) {
    if (slices.due) await slices.next();
    if (!alive[probe]) continue;
    for (let i = DEPTHS_LENGTH * probe; i < DEPTHS_LENGTH * (probe + 1); i++)
      depths[i] = DEPTH_OF_CODE[i % 3][depthCodes[i]];
    for (let i = RADIANCE_LENGTH * probe; radiance && i < RADIANCE_LENGTH * (probe + 1); i++)
      radiance[i] = harmonics[HARMONICS_LENGTH * probe + (i % 3)] * RADIANCE_OF_CODE[radianceCodes[i]];
  }
  return probes;
}

/** Trusts nothing in the file. Its errors give the cause alone; the caller names the file. */
export async function readLight(bytes: Uint8Array): Promise<SavedLight> {
  const slices = new TimeSlices();
  const root = await openFile(bytes, FORMAT, slices);
  const conditions = await readConditions(root, slices);
  const probes = await readProbes(root, slices);
  expectIntact((conditions.spacing ?? probes.spacing) === probes.spacing, 'it has two spacings');
  return { conditions, probes };
}
