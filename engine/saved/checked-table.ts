import type { ByteBuffer } from 'flatbuffers';

export type Numbers = Float64Array | Float32Array | Uint32Array | Int16Array | Uint8Array;

interface NumbersType<T> {
  new (buffer: ArrayBuffer): T;
  readonly BYTES_PER_ELEMENT: number;
}

export function expectIntact(condition: boolean, problem: string): asserts condition {
  if (!condition) throw new Error(`it is damaged (${problem})`);
}

/** A FlatBuffers table that checks each offset and length before following it, which the library does not. */
export class CheckedTable {
  private readonly position: number;

  /** `reference` is the position of the offset that points to the table. It is 0 for the root. */
  constructor(
    private readonly buffer: ByteBuffer,
    reference: number,
  ) {
    const position = (this.position = this.follow(reference));
    const vtable = this.within(position - buffer.readInt32(position), 4);
    const size = buffer.readInt16(vtable);
    expectIntact(size >= 4 && size % 2 === 0, 'a table has no proper list of fields');
    this.within(vtable, size);
  }

  /** Where a field of so many bytes lies, or 0 if it is left out. */
  find(slot: number, bytes: number): number {
    const offset = this.buffer.__offset(this.position, 4 + 2 * slot);
    return offset && this.within(this.position + offset, bytes);
  }

  uint(slot: number): number {
    const at = this.find(slot, 4);
    return at && this.buffer.readUint32(at);
  }

  ulong(slot: number): bigint {
    const at = this.find(slot, 8);
    return at ? this.buffer.readUint64(at) : 0n;
  }

  double(slot: number): number {
    const at = this.find(slot, 8);
    return at && this.buffer.readFloat64(at);
  }

  table(slot: number): CheckedTable {
    return new CheckedTable(this.buffer, this.required(slot));
  }

  /** A copy of a vector. */
  vector<T extends Numbers>(slot: number, type: NumbersType<T>): T {
    const at = this.follow(this.required(slot));
    const bytes = this.buffer.readUint32(at) * type.BYTES_PER_ELEMENT;
    const start = this.within(at + 4, bytes);
    return new type(this.buffer.bytes().slice(start, start + bytes).buffer);
  }

  private required(slot: number): number {
    const at = this.find(slot, 4);
    expectIntact(at > 0, 'a part of it is missing');
    return at;
  }

  private follow(reference: number): number {
    return this.within(reference + this.buffer.readUint32(this.within(reference, 4)), 4);
  }

  private within(at: number, bytes: number): number {
    expectIntact(at >= 0 && at + bytes <= this.buffer.capacity(), 'it is cut short, or points outside itself');
    return at;
  }
}
