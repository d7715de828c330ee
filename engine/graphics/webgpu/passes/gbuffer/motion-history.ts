import * as mat4 from '../../../../core/mat4.ts';
import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3 } from '../../../../core/vec3.ts';
import type { Viewpoint } from '../../../views/viewpoint.ts';
import { GrowingBuffer, type GpuMemory } from '../../device/memory.ts';
import { withRoom } from '../../../../core/with-room.ts';
import type { GpuScene } from '../../gpu-scene/gpu-scene.ts';

/** The words of a matrix, of the head of the `Motion` of draw.wgsl, and of each `mat3x4f` after that. */
const MATRIX = 16;
const HEAD = MATRIX + 4;
const ROWS = 12;

const [now, before, inverse, step] = [0, 1, 2, 3].map(mat4.identity);

function readRows(out: mat4.Mat4, rows: Float32Array, at: number): mat4.Mat4 {
  for (let i = 0; i < ROWS; i++) out[(i & 3) * 4 + (i >> 2)] = rows[at + i];
  return out;
}

/** The camera and the instances' transforms as a view last saw them, from which its motion vectors follow. */
export class MotionHistory {
  /** Whether anything differed between the last two frames. */
  moved = false;

  readonly #gpu: GrowingBuffer;
  #motion = new Float32Array(HEAD);
  #rows = new Float32Array(0);
  readonly #serials: number[] = [];
  readonly #wasStill: boolean[] = [];
  #last: { view: Viewpoint; origin: Vec3 } | null = null;

  constructor(
    private readonly memory: GpuMemory,
    private readonly gpuScene: GpuScene,
  ) {
    this.#gpu = new GrowingBuffer(memory, 'motion', GPUBufferUsage.STORAGE);
  }

  /** Returns the `Motion` from the last call to this one, and remembers this frame for the next. */
  advance(view: Viewpoint): GPUBuffer {
    const { instances, origin } = this.gpuScene;
    const { slotCount } = instances;
    const last = this.#last ?? { view, origin };
    const { matrix, eye, forward } = last.view;
    const originShift = vec3.subtract([0, 0, 0], origin, last.origin);
    const length = HEAD + slotCount * ROWS;
    this.#motion = withRoom(this.#motion, length);
    this.#rows = withRoom(this.#rows, slotCount * ROWS);
    this.#motion.set([...matrix, ...forward, -vec3.dot(eye, forward)]);
    this.moved = matrix.some((value, i) => value !== view.matrix[i]) || vec3.length(originShift) > 0;
    const rewritten = this.#advanceInstances(originShift);
    this.#last = { view, origin: vec3.clone(origin) };
    const isNew = this.#gpu.reserve(length * 4);
    this.#gpu.write(this.#motion, 0, isNew ? length : HEAD);
    if (!isNew) this.#gpu.write(this.#motion, HEAD + rewritten[0] * ROWS, HEAD + rewritten[1] * ROWS);
    return this.#gpu.buffer;
  }

  dispose(): void {
    this.memory.free(this.#gpu.buffer);
  }

  /** Returns the first slot whose motion it has written, and the one after the last. */
  #advanceInstances(originShift: Vec3): number[] {
    const { instances } = this.gpuScene;
    const { records, serials, slotCount } = instances;
    const rows = this.#rows;
    let [first, end] = [slotCount, 0];
    for (let slot = 0; slot < slotCount; slot++) {
      const from = instances.rowsAt(slot);
      let same = 0;
      while (same < ROWS && rows[slot * ROWS + same] === records[from + same]) same++;
      const isKnown = this.#serials[slot] === serials[slot];
      const isStill = isKnown && same === ROWS;
      if (isStill && this.#wasStill[slot]) continue;
      this.#wasStill[slot] = isStill;
      this.#advanceInstance(slot, originShift, isKnown, same < ROWS);
      first = Math.min(first, slot);
      end = slot + 1;
    }
    return [first, end];
  }

  #advanceInstance(slot: number, originShift: Vec3, isKnown: boolean, differs: boolean): void {
    const { instances } = this.gpuScene;
    const rows = this.#rows;
    const motion = this.#motion;
    const [from, at] = [instances.rowsAt(slot), slot * ROWS];
    for (let i = 0; i < MATRIX; i++) step[i] = i % 5 ? 0 : 1;
    if (!isKnown) {
      // A body that has just appeared is taken to have stood there all along.
      mat4.setColumn(step, 3, ...originShift, 1);
    } else if (differs) {
      this.moved = true;
      readRows(now, instances.records, from);
      readRows(before, rows, at);
      // A transform that flattens its mesh has no inverse, so only the move of its origin can be told.
      if (mat4.invertAffine(inverse, now)) mat4.multiply(step, before, inverse);
      else mat4.setColumn(step, 3, before[12] - now[12], before[13] - now[13], before[14] - now[14], 1);
    }
    for (let i = 0; i < ROWS; i++) {
      motion[HEAD + at + i] = step[(i & 3) * 4 + (i >> 2)];
      rows[at + i] = instances.records[from + i];
    }
    this.#serials[slot] = instances.serials[slot];
  }
}
