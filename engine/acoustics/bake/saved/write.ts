import { Builder } from 'flatbuffers';
import { EARLY_BINS, type Reverberation } from '../../../core/reverberation.ts';
import type { Probes } from '../probe-table.ts';
import { TimeSlices } from '../../../core/time-slices.ts';
import type { Numbers } from '../../../saved/checked-table.ts';
import { finishFile } from '../../../saved/file.ts';
import { addTableOfVectors, addVector } from '../../../saved/vectors.ts';
import { BAKE, IDENTIFIER, LAYOUT, MEASUREMENTS, SETTINGS, VARIANTS, VERSION, type SavedBake } from './format.ts';

function addSettings(builder: Builder, { spacing, bounds, rays, air }: SavedBake['settings']): number {
  const vectors = [bounds ?? [], air].map((numbers) => addVector(builder, Float64Array.from(numbers)));
  builder.startObject(Object.keys(SETTINGS).length);
  builder.addFieldFloat64(SETTINGS.spacing, spacing ?? 0, 0);
  builder.addFieldOffset(SETTINGS.bounds, vectors[0], 0);
  builder.addFieldInt32(SETTINGS.rays, rays ?? 0, 0);
  builder.addFieldOffset(SETTINGS.air, vectors[1], 0);
  return builder.endObject();
}

async function reverberationColumns(
  all: readonly (Reverberation | null | undefined)[],
  slices: TimeSlices,
): Promise<Record<keyof Reverberation, Numbers>> {
  const [rt60, level, early] = [3, 3, EARLY_BINS].map((each) => new Float64Array(each * all.length));
  for (const [row, own] of all.entries()) {
    rt60.set(own?.rt60 ?? [], 3 * row);
    level.set(own?.level ?? [], 3 * row);
    early.set(own?.early ?? [], EARLY_BINS * row);
    if (slices.due) await slices.next();
  }
  return { rt60, level, early };
}

async function columnsOf(
  { measured, drift }: Probes,
  slices: TimeSlices,
): Promise<Record<keyof typeof MEASUREMENTS, Numbers>> {
  const width = measured[0]?.influence.length ?? 0;
  const influence = new Float32Array(width * measured.length);
  for (const [probe, own] of measured.entries()) {
    influence.set(own?.influence ?? [], width * probe);
    if (slices.due) await slices.next();
  }
  const open = measured.map((own) => own?.reverberation);
  return { ...(await reverberationColumns(open, slices)), influence, drift };
}

async function variantColumns(
  { measured }: Probes,
  slices: TimeSlices,
): Promise<Record<keyof typeof VARIANTS, Numbers>> {
  const states = measured.flatMap((own) => own?.variants?.states ?? []);
  return {
    counts: Uint32Array.from(measured, (own) => own?.variants?.keys.length ?? 0),
    keys: Float64Array.from(measured.flatMap((own) => own?.variants?.keys ?? [])),
    ...(await reverberationColumns(states, slices)),
  };
}

export async function writeBake({ fingerprint, settings, probes }: SavedBake): Promise<Uint8Array<ArrayBuffer>> {
  const slices = new TimeSlices();
  const columns = await columnsOf(probes, slices);
  const variants = await variantColumns(probes, slices);
  const { positions, spacings, offsets, targets, weights } = probes.layout;
  const vectors = [
    ...Object.values(columns),
    ...Object.values(variants),
    positions,
    spacings,
    offsets,
    targets,
    weights,
  ];
  const builder = new Builder(vectors.reduce((size, { byteLength }) => size + byteLength, 1024));
  const variantsAt = variants.keys.length && addTableOfVectors(builder, VARIANTS, variants);
  const measurementsAt = addTableOfVectors(builder, MEASUREMENTS, columns);
  if (slices.due) await slices.next();
  const layoutAt = addTableOfVectors(builder, LAYOUT, probes.layout);
  const settingsAt = addSettings(builder, settings);

  builder.forceDefaults(true);
  builder.startObject(Object.keys(BAKE).length);
  builder.addFieldInt64(BAKE.fingerprint, fingerprint, 0n);
  if (variantsAt) builder.addFieldOffset(BAKE.variants, variantsAt, 0);
  builder.addFieldOffset(BAKE.measurements, measurementsAt, 0);
  builder.addFieldOffset(BAKE.layout, layoutAt, 0);
  builder.addFieldOffset(BAKE.settings, settingsAt, 0);
  return finishFile(builder, { identifier: IDENTIFIER, version: VERSION }, slices);
}
