import { emptyBox, transformBox, type BoxLike } from '../../../core/box.ts';
import { identity, type Mat4Like } from '../../../core/mat4.ts';
import type { Vec3Like } from '../../../core/vec3.ts';
import type { Records } from './resources.ts';
import { withRoom } from '../../../core/with-room.ts';
import { structLayout } from '../struct-layout.ts';
import type { Material } from '../../materials/material.ts';
import code from './instance.wgsl';
import { writeMaterial } from './material-record.ts';

const INSTANCE = structLayout<'rows' | 'material'>(code, 'Instance');

/** Sending this many unchanged records costs about as much as one more call. */
const GAP_WORTH_BRIDGING = 16;

const placed = identity();
const box = emptyBox();

/** Each instance's record on the GPU, and its box for culling, by slot. */
export class InstanceTable<Buffer = unknown> {
  /** Six numbers a slot: the middle of its box, and half its size. They are NaN, and so in no view, while it is unseen. */
  boxes = new Float32Array(0);
  slotCount = 0;
  records = new Float32Array(0);
  /** A slot has a new number each time that it is allocated, so that a history can tell one instance from the next. */
  readonly serials: number[] = [];

  #allocations = 0;
  readonly #gpu: Records<Buffer>;
  readonly #freeSlots: number[] = [];
  readonly #changedSlots: number[] = [];

  constructor(records: Records<Buffer>) {
    this.#gpu = records;
  }

  get buffer(): Buffer {
    return this.#gpu.buffer;
  }

  /** Where the three rows of a slot's transform start in `records`. */
  rowsAt(slot: number): number {
    return slot * INSTANCE.length + INSTANCE.rows;
  }

  allocate(): number {
    const slot = this.#freeSlots.pop() ?? this.slotCount++;
    this.serials[slot] = this.#allocations++;
    this.records = withRoom(this.records, this.slotCount * INSTANCE.length);
    this.boxes = withRoom(this.boxes, this.slotCount * 6);
    this.hide(slot);
    return slot;
  }

  free(slot: number): void {
    this.hide(slot);
    this.#freeSlots.push(slot);
  }

  hide(slot: number): void {
    this.boxes.fill(NaN, slot * 6, slot * 6 + 6);
  }

  /** Shows a mesh with these `bounds`, scaled and then moved by `matrix`. The origin is taken off in 64 bits. */
  place(slot: number, matrix: Mat4Like, scale: Vec3Like, origin: Vec3Like, bounds: BoxLike): void {
    const at = this.rowsAt(slot);
    for (let row = 0; row < 3; row++) {
      for (let column = 0; column < 4; column++) {
        const i = column * 4 + row;
        placed[i] = column < 3 ? matrix[i] * scale[column] : matrix[i] - origin[row];
        this.records[at + row * 4 + column] = placed[i];
      }
    }
    transformBox(box, placed, bounds);
    for (let axis = 0; axis < 3; axis++) {
      this.boxes[slot * 6 + axis] = (box[axis] + box[axis + 3]) / 2;
      this.boxes[slot * 6 + axis + 3] = (box[axis + 3] - box[axis]) / 2;
    }
    this.#changedSlots.push(slot);
  }

  paint(slot: number, material: Material): void {
    writeMaterial(this.records, slot * INSTANCE.length + INSTANCE.material, material);
    this.#changedSlots.push(slot);
  }

  /** Sends the records that changed. */
  upload(): void {
    const { length } = INSTANCE;
    const slots = Uint32Array.from(this.#changedSlots.splice(0)).sort();
    if (this.#gpu.reserve(this.slotCount * length * 4))
      return this.#gpu.write(this.records, 0, this.slotCount * length);
    for (let i = 0; i < slots.length; i++) {
      const first = slots[i];
      while (i + 1 < slots.length && slots[i + 1] - slots[i] <= GAP_WORTH_BRIDGING) i++;
      this.#gpu.write(this.records, first * length, (slots[i] + 1) * length);
    }
  }
}
