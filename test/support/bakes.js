import { ByteBuffer } from 'flatbuffers';
import { TimeSlices } from '../../engine/core/time-slices.ts';
import { CheckedTable } from '../../engine/acoustics/bake/saved/checked-table.ts';
import { BAKE, checksumOf } from '../../engine/acoustics/bake/saved/format.ts';

export const rootOf = (bytes) => new CheckedTable(new ByteBuffer(bytes), 0);

/** Repairs the checksum of a saved bake that has been tampered with. */
export async function resealed(bytes, at = rootOf(bytes).find(BAKE.checksum, 4)) {
  new ByteBuffer(bytes).writeUint32(at, await checksumOf(bytes, at, new TimeSlices()));
  return bytes;
}
