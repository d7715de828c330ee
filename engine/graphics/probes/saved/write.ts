import { Builder } from 'flatbuffers';
import { clamp } from '../../../core/scalar.ts';
import { TimeSlices } from '../../../core/time-slices.ts';
import { finishFile } from '../../../saved/file.ts';
import { addTableOfVectors, addVector } from '../../../saved/vectors.ts';
import { DEPTHS_LENGTH, HARMONICS_LENGTH, MAX_PROBES, RADIANCE_LENGTH, type ProbeSet } from '../probe-set.ts';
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
  SETTLED,
  STRIDES,
  TERM_STEPS,
  TERMS,
  WIDTHS,
  type ColumnName,
  type SavedLight,
} from './format.ts';
import { pack } from './packing.ts';

type Columns = Record<ColumnName, Uint8Array<ArrayBuffer>>;

/** The code of each byte of a set's depths, by its place in the texel. */
const CODE_OF_DEPTH = DEPTH_CODES.map((most, i) =>
  Uint8Array.from({ length: 256 }, (_, byte) => Math.round((byte / 255) ** (1 / DEPTH_POWERS[i]) * most)),
);

function codeOfRadiance(overMean: number): number {
  const { mean, octave, most } = RADIANCE_CODES;
  return clamp(Math.round(mean + octave * Math.log2(overMean)) || 0, 0, most);
}

/** Writes one probe's harmonics into a row of two columns. */
function writeHarmonics(light: Float32Array, row: number, meanBytes: Uint8Array, termBytes: Uint8Array): void {
  const means = new Float32Array(meanBytes.buffer, WIDTHS.means * row, 3);
  const terms = new Int16Array(termBytes.buffer, WIDTHS.harmonics * row, TERMS);
  for (let i = 0; i < 3; i++) {
    means[i] = clamp(light[i], 0, BRIGHTEST / 2) || 0;
    // Its last eight bits are noise, which would not pack.
    meanBytes[WIDTHS.means * row + 4 * i] = 0;
  }
  for (let i = 0; i < TERMS; i++) terms[i] = Math.round(clamp(light[3 + i] / light[i % 3], -2, 2) * TERM_STEPS);
}

async function columnsOf(probes: ProbeSet, slices: TimeSlices): Promise<Columns> {
  const { count, cascades, points, shifts, alive, rough, harmonics, depths, radiance, emitted } = probes;
  const entries = Object.entries(WIDTHS).map(([name, width]) => [name, new Uint8Array(width * count)]);
  const columns = Object.fromEntries(entries) as Columns;
  const places = new Float64Array(columns.points.buffer);
  const order = Array.from({ length: count }, (_, i) => i).sort((a, b) => compareProbes(probes, a, b));
  for (const [row, probe] of order.entries()) {
    if (slices.due) await slices.next();
    places.set(points.subarray(3 * probe, 3 * probe + 3), 3 * row);
    const state = alive[probe] ? (rough[probe] ? ROUGH : SETTLED) : DEAD;
    columns.states.set([cascades[probe], state, ...shifts.subarray(3 * probe, 3 * probe + 3)], WIDTHS.states * row);
    if (state === DEAD) continue;

    const light = harmonics.subarray(HARMONICS_LENGTH * probe);
    writeHarmonics(light, row, columns.means, columns.harmonics);
    if (emitted)
      writeHarmonics(emitted.subarray(HARMONICS_LENGTH * probe), row, columns.emittedMeans, columns.emittedHarmonics);
    for (let i = 0; i < DEPTHS_LENGTH; i++)
      columns.depths[DEPTHS_LENGTH * row + i] = CODE_OF_DEPTH[i % 3][depths[DEPTHS_LENGTH * probe + i]];
    for (let i = 0; radiance && i < RADIANCE_LENGTH; i++)
      columns.radiance[RADIANCE_LENGTH * row + i] = codeOfRadiance(
        radiance[RADIANCE_LENGTH * probe + i] / light[i % 3],
      );
  }
  return columns;
}

function addSettings(builder: Builder, { spacing, cascades, sky }: Conditions): number {
  const skyAt = addVector(builder, sky);
  builder.startObject(Object.keys(SETTINGS).length);
  builder.addFieldFloat64(SETTINGS.spacing, spacing ?? 0, 0);
  builder.addFieldInt32(SETTINGS.cascades, cascades ?? 0, 0);
  builder.addFieldOffset(SETTINGS.sky, skyAt, 0);
  return builder.endObject();
}

export async function writeLight({ conditions, probes }: SavedLight): Promise<Uint8Array<ArrayBuffer>> {
  if (probes.count > MAX_PROBES) throw new Error(`it has ${probes.count} probes, over the limit of ${MAX_PROBES}`);
  const slices = new TimeSlices();
  const columns = await columnsOf(probes, slices);
  for (const name of Object.keys(PROBES) as ColumnName[]) {
    const isEmpty = name === 'radiance' ? !probes.radiance : name.startsWith('emitted') && !probes.emitted;
    columns[name] = isEmpty ? new Uint8Array() : await pack(columns[name], STRIDES[name], slices);
  }
  const builder = new Builder(Object.values(columns).reduce((size, { length }) => size + length, 4096));
  const probesAt = addTableOfVectors(builder, PROBES, columns);
  const settingsAt = addSettings(builder, conditions);
  builder.startObject(Object.keys(LIGHT).length);
  for (const name of ['fingerprint', 'moving', 'lights'] as const)
    builder.addFieldInt64(LIGHT[name], conditions[name], 0n);
  builder.addFieldFloat64(LIGHT.spacing, probes.spacing, 0);
  builder.addFieldInt32(LIGHT.count, probes.count, 0);
  builder.addFieldOffset(LIGHT.settings, settingsAt, 0);
  builder.addFieldOffset(LIGHT.probes, probesAt, 0);
  return finishFile(builder, FORMAT, slices);
}
