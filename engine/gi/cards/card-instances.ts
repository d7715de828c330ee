import type { Vec3Like } from '../../core/vec3.ts';
import { GrowingBuffer, withRoom, type GpuMemory } from '../../gpu/memory.ts';
import { structLayout } from '../../gpu/struct-layout.ts';
import type { Mat4Like } from '../../core/mat4.ts';
import { Placement } from '../../resident/bvh/placement.ts';
import type { Geometry } from '../../world/body.ts';
import { shapeSize } from '../../world/shape.ts';
import code from './card-surface.wgsl';

const RECORD = structLayout<'rows' | 'half' | 'form' | 'finishes' | 'cells' | 'links'>(code, 'CardInstance');

/** As in card-surface.wgsl. */
const FORMS = { box: 0, plane: 1, sphere: 2, capsule: 2, cylinder: 3, mesh: 4 };
export const GRID_FORM = 5;

const ZERO = [0, 0, 0];
const ONE = [1, 1, 1];

/** The space in which an instance is looked up, within that of its node. */
export interface LookupSpace {
  readonly form: number;
  readonly middle: Vec3Like;
  readonly unit: Vec3Like;
  /** In those units. */
  readonly half: Vec3Like;
  /** Places in the words, if it has cards. */
  readonly cells?: number;
  readonly links?: number;
}

/** For what has no cards. */
export function plainSpace(geometry: Geometry): LookupSpace {
  const { kind } = geometry;
  const form = FORMS[kind];
  if (kind === 'mesh' || kind === 'plane') return { form, middle: ZERO, unit: ONE, half: ZERO };
  const [x, y, z] = shapeSize(geometry);
  return { form, middle: ZERO, unit: ONE, half: form === FORMS.capsule ? [0, (y - x) / 2, 0] : [x / 2, y / 2, z / 2] };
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

  write(slot: number, matrix: Mat4Like, origin: Vec3Like, space: LookupSpace, finishes: number): void {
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
    }
    words[at + RECORD.form] = space.form;
    words[at + RECORD.finishes] = finishes;
    words[at + RECORD.cells] = space.cells ?? 0;
    words[at + RECORD.links] = space.links ?? 0;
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
