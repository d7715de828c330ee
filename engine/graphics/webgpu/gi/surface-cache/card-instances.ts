import type { Vec3Like } from '../../../../core/vec3.ts';
import { GrowingBuffer, type GpuMemory } from '../../device/memory.ts';
import { withRoom } from '../../../../core/with-room.ts';
import { structLayout } from '../../../raster/struct-layout.ts';
import type { Mat4Like } from '../../../../core/mat4.ts';
import { Placement } from '../../gpu-scene/bvh/placement.ts';
import type { Geometry } from '../../../../world/body.ts';
import { shapeSize } from '../../../../world/shape.ts';
import { Form } from '../../sdf/instances/form.ts';
import code from './card-surface.wgsl';
import { GRID_FORM, tableStarts } from './plan/layout.ts';
import type { CardGrid } from './plan/plan-cards.ts';

const RECORD = structLayout<'rows' | 'half' | 'form' | 'tables' | 'materials'>(code, 'CardInstance');

const ZERO = [0, 0, 0];
const ONE = [1, 1, 1];

/** The space in which an instance is looked up, within that of its node. */
export interface LookupSpace {
  readonly form: number;
  readonly middle: Vec3Like;
  readonly unit: Vec3Like;
  /** Half its size, in lengths of `unit`. */
  readonly half: Vec3Like;
  /** If it has cards: the place in the words of each axis's table. */
  readonly tables?: Vec3Like;
}

/** The grid of a set of cards, on triangles that are scaled so, with its tables from `first` on. */
export const gridSpace = ({ middle, texel, size }: CardGrid, scale: Vec3Like, first: number): LookupSpace => ({
  form: GRID_FORM,
  middle: middle.map((place, axis) => place * scale[axis]),
  unit: texel.map((side, axis) => side * scale[axis]),
  half: size.map((texels) => texels / 2),
  tables: tableStarts(size).map((start) => first + start),
});

/** The space of an instance that has no cards. */
export function plainSpace(geometry: Geometry): LookupSpace {
  const { kind } = geometry;
  const form = Form[kind];
  if (kind === 'mesh' || kind === 'plane') return { form, middle: ZERO, unit: ONE, half: ZERO };
  const [x, y, z] = shapeSize(geometry);
  return { form, middle: ZERO, unit: ONE, half: form === Form.capsule ? [0, (y - x) / 2, 0] : [x / 2, y / 2, z / 2] };
}

const placement = new Placement();

/** Writes the `CardInstance`s of card-surface.wgsl, and sends the run that changed. */
export class CardInstances {
  private readonly store: GrowingBuffer;
  private words = new Uint32Array(0);
  private floats = new Float32Array(0);
  private from = Infinity;
  private to = 0;

  constructor(memory: GpuMemory) {
    this.store = new GrowingBuffer(memory, 'card instances', GPUBufferUsage.STORAGE);
  }

  get buffer(): GPUBuffer {
    return this.store.buffer;
  }

  write(slot: number, matrix: Mat4Like, origin: Vec3Like, space: LookupSpace, materials: number): void {
    const at = slot * RECORD.length;
    const words = (this.words = withRoom(this.words, at + RECORD.length));
    if (words.buffer !== this.floats.buffer) this.floats = new Float32Array(words.buffer);
    const { floats } = this;
    const { middle } = space;
    const placed = placement.set(matrix, space.unit);
    for (let row = 0; row < 3; row++) {
      let shift = matrix[12 + row] - origin[row];
      for (let column = 0; column < 3; column++) {
        floats[at + RECORD.rows + 4 * row + column] = placed ? placement.inverse[4 * column + row] : +(row === column);
        shift += matrix[4 * column + row] * middle[column];
      }
      floats[at + RECORD.rows + 4 * row + 3] = shift;
      floats[at + RECORD.half + row] = space.half[row];
      words[at + RECORD.tables + row] = space.tables?.[row] ?? 0;
    }
    words[at + RECORD.form] = space.form;
    words[at + RECORD.materials] = materials;
    this.from = Math.min(this.from, at);
    this.to = Math.max(this.to, at + RECORD.length);
  }

  /** Returns whether anything had been written. */
  upload(): boolean {
    const { store, words, from, to } = this;
    if (store.reserve(words.byteLength)) store.write(words, 0, words.length);
    else store.write(words, from, to);
    this.from = Infinity;
    this.to = 0;
    return to > 0;
  }
}
