import type { Builder } from 'flatbuffers';
import type { Numbers } from './checked-table.ts';

/** Copies the bytes whole, where the library would take one number at a time. */
export function addVector(builder: Builder, numbers: Numbers): number {
  builder.prep(numbers.BYTES_PER_ELEMENT, numbers.byteLength);
  const offset = builder.createByteVector(new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength));
  const buffer = builder.dataBuffer();
  buffer.writeUint32(buffer.capacity() - offset, numbers.length);
  return offset;
}

export function addTableOfVectors<Name extends string>(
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
