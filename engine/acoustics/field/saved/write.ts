import { Builder, ByteBuffer } from 'flatbuffers';
import { EARLY_BINS } from '../../../core/reverberation.ts';
import type { Probes } from '../bake/probe-table.ts';
import { Slices } from '../bake/slices.ts';
import { CheckedTable, type Numbers } from './checked-table.ts';
import { BAKE, checksumOf, IDENTIFIER, LAYOUT, MEASUREMENTS, SETTINGS, VERSION, type SavedBake } from './format.ts';

/** Copies the bytes whole, where the library would take one number at a time. */
function addVector(builder: Builder, numbers: Numbers): number {
  builder.prep(numbers.BYTES_PER_ELEMENT, numbers.byteLength);
  const offset = builder.createByteVector(new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength));
  const buffer = builder.dataBuffer();
  buffer.writeUint32(buffer.capacity() - offset, numbers.length);
  return offset;
}

function addTableOfVectors<Name extends string>(
  builder: Builder,
  slots: Record<Name, number>,
  vectors: Record<NoInfer<Name>, Numbers>,
): number {
  const names = Object.keys(slots) as Name[];
  const offsets = names.map((name) => addVector(builder, vectors[name]));
  builder.startObject(names.length);
  names.forEach((name, i) => builder.addFieldOffset(slots[name], offsets[i], 0));
  return builder.endObject();
}

function addSettings(builder: Builder, { spacing, bounds, rays, air }: SavedBake['settings']): number {
  const vectors = [bounds ?? [], air].map((numbers) => addVector(builder, Float64Array.from(numbers)));
  builder.startObject(Object.keys(SETTINGS).length);
  builder.addFieldFloat64(SETTINGS.spacing, spacing ?? 0, 0);
  builder.addFieldOffset(SETTINGS.bounds, vectors[0], 0);
  builder.addFieldInt32(SETTINGS.rays, rays ?? 0, 0);
  builder.addFieldOffset(SETTINGS.air, vectors[1], 0);
  return builder.endObject();
}

async function columnsOf(
  { measured, drift }: Probes,
  slices: Slices,
): Promise<Record<keyof typeof MEASUREMENTS, Numbers>> {
  const count = measured.length;
  const width = measured[0]?.influence.length ?? 0;
  const [rt60, level, early] = [3, 3, EARLY_BINS].map((each) => new Float64Array(each * count));
  const influence = new Float32Array(width * count);
  for (const [probe, own] of measured.entries()) {
    influence.set(own?.influence ?? [], width * probe);
    rt60.set(own?.reverberation?.rt60 ?? [], 3 * probe);
    level.set(own?.reverberation?.level ?? [], 3 * probe);
    early.set(own?.reverberation?.early ?? [], EARLY_BINS * probe);
    if (slices.due) await slices.next();
  }
  return { rt60, level, early, influence, drift };
}

export async function writeBake({ fingerprint, settings, probes }: SavedBake): Promise<Uint8Array<ArrayBuffer>> {
  const slices = new Slices();
  const columns = await columnsOf(probes, slices);
  const { positions, spacings, offsets, targets, weights } = probes.layout;
  const vectors = [...Object.values(columns), positions, spacings, offsets, targets, weights];
  const builder = new Builder(vectors.reduce((size, { byteLength }) => size + byteLength, 1024));
  const measurementsAt = addTableOfVectors(builder, MEASUREMENTS, columns);
  if (slices.due) await slices.next();
  const layoutAt = addTableOfVectors(builder, LAYOUT, probes.layout);
  const settingsAt = addSettings(builder, settings);

  builder.forceDefaults(true);
  builder.startObject(Object.keys(BAKE).length);
  builder.addFieldInt64(BAKE.fingerprint, fingerprint, 0n);
  builder.addFieldOffset(BAKE.measurements, measurementsAt, 0);
  builder.addFieldOffset(BAKE.layout, layoutAt, 0);
  builder.addFieldOffset(BAKE.settings, settingsAt, 0);
  builder.addFieldInt32(BAKE.checksum, 0, 0);
  builder.addFieldInt32(BAKE.version, VERSION, 0);
  builder.finish(builder.endObject(), IDENTIFIER);

  if (slices.due) await slices.next();
  const bytes = builder.asUint8Array().slice();
  const buffer = new ByteBuffer(bytes);
  const checksumAt = new CheckedTable(buffer, 0).find(BAKE.checksum, 4);
  buffer.writeUint32(checksumAt, await checksumOf(bytes, checksumAt, slices));
  return bytes;
}
