import { ByteBuffer } from 'flatbuffers';
import { TimeSlices } from '../../engine/core/time-slices.ts';
import { CheckedTable } from '../../engine/saved/checked-table.ts';
import { checksumOf, HEADER } from '../../engine/saved/file.ts';

export const rootOf = (bytes) => new CheckedTable(new ByteBuffer(bytes), 0);

/** Repairs the checksum of a saved file that has been tampered with. */
export async function resealed(bytes, at = rootOf(bytes).find(HEADER.checksum, 4)) {
  new ByteBuffer(bytes).writeUint32(at, await checksumOf(bytes, at, new TimeSlices()));
  return bytes;
}

/** The slot of each field of a FlatBuffers schema, by table. */
export function slotsInSchema(schema) {
  const slotsIn = (body) => Object.fromEntries([...body.matchAll(/^ +(\w+):/gm)].map(([, name], slot) => [name, slot]));
  return Object.fromEntries(
    [...schema.matchAll(/^table (\w+) \{(.*?)^\}/gms)].map(([, name, body]) => [name, slotsIn(body)]),
  );
}
