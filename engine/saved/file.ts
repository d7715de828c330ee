// What every saved file has: a FlatBuffers identifier, a version and a checksum.
import { ByteBuffer, type Builder } from 'flatbuffers';
import type { TimeSlices } from '../core/time-slices.ts';
import { CheckedTable, expectIntact } from './checked-table.ts';

/** The first slots of every root table. */
export const HEADER = { version: 0, checksum: 1 } as const;

export interface FileFormat {
  /** Completes "it is not". */
  readonly name: string;
  readonly identifier: string;
  /** The one that is written, and the latest that is read. */
  readonly version: number;
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, remainder) => {
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
  return remainder;
});

const CRC_RUN = 2 ** 17;

function updateCrc(crc: number, bytes: Uint8Array): number {
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return crc;
}

/** The CRC-32 of a file whose four bytes from `blank` count as zeros. */
export async function checksumOf(bytes: Uint8Array, blank: number, slices: TimeSlices): Promise<number> {
  let crc = -1;
  for (const part of [bytes.subarray(0, blank), new Uint8Array(4), bytes.subarray(blank + 4)]) {
    for (let from = 0; from < part.length; from += CRC_RUN) {
      crc = updateCrc(crc, part.subarray(from, from + CRC_RUN));
      if (slices.due) await slices.next();
    }
  }
  return ~crc >>> 0;
}

/** Gives the root table of a file that is whole and not too new. Its errors give the cause alone. */
export async function openFile(bytes: Uint8Array, format: FileFormat, slices: TimeSlices): Promise<CheckedTable> {
  const { name, identifier, version: latest } = format;
  const buffer = new ByteBuffer(bytes);
  const identified = bytes.length >= 8 && buffer.__has_identifier(identifier);
  if (!identified) throw new Error(`it is damaged, or is not ${name} (it lacks the identifier "${identifier}")`);
  const root = new CheckedTable(buffer, 0);
  const checksumAt = root.find(HEADER.checksum, 4);
  const intact = checksumAt > 0 && buffer.readUint32(checksumAt) === (await checksumOf(bytes, checksumAt, slices));
  expectIntact(intact, 'its checksum is wrong');
  const version = root.uint(HEADER.version);
  if (version > latest) throw new Error(`it is of version ${version}, newer than the ${latest} that this kit reads`);
  expectIntact(version > 0, 'it has no version');
  return root;
}

/** Ends the root table, which has all its other fields, and the file. */
export async function finishFile(
  builder: Builder,
  { identifier, version }: Omit<FileFormat, 'name'>,
  slices: TimeSlices,
): Promise<Uint8Array<ArrayBuffer>> {
  builder.forceDefaults(true);
  builder.addFieldInt32(HEADER.checksum, 0, 0);
  builder.addFieldInt32(HEADER.version, version, 0);
  builder.finish(builder.endObject(), identifier);

  if (slices.due) await slices.next();
  const bytes = builder.asUint8Array().slice();
  const buffer = new ByteBuffer(bytes);
  const checksumAt = new CheckedTable(buffer, 0).find(HEADER.checksum, 4);
  buffer.writeUint32(checksumAt, await checksumOf(bytes, checksumAt, slices));
  return bytes;
}
