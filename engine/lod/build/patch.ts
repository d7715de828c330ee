/** Some triangles of a primitive with only their own vertices, since meshoptimizer copies all that it is given. */
export interface Patch {
  /** Which of the primitive's vertices each of its own is. */
  readonly vertices: Uint32Array;
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

/** Of the triangle whose corners start at `at`. */
export function areaOf(p: Float32Array, indices: Uint32Array, at: number): number {
  const a = 3 * indices[at];
  const b = 3 * indices[at + 1];
  const c = 3 * indices[at + 2];
  let squared = 0;
  for (let x = 0; x < 3; x++) {
    const y = (x + 1) % 3;
    const part = (p[b + x] - p[a + x]) * (p[c + y] - p[a + y]) - (p[b + y] - p[a + y]) * (p[c + x] - p[a + x]);
    squared += part * part;
  }
  return Math.sqrt(squared) / 2;
}

export function areasOf(positions: Float32Array, indices: Uint32Array): Float64Array {
  const areas = new Float64Array(indices.length / 3);
  for (let i = 0; i < areas.length; i++) areas[i] = areaOf(positions, indices, 3 * i);
  return areas;
}

export const sumOf = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0);

/** Makes the patches of one primitive. */
export class Patches {
  /** One more than each vertex's number in the patch being made, and 0 between patches. */
  readonly #locals: Uint32Array;

  constructor(private readonly positions: Float32Array) {
    this.#locals = new Uint32Array(positions.length / 3);
  }

  of(runs: readonly Uint32Array[]): Patch {
    const locals = this.#locals;
    const indices = new Uint32Array(runs.reduce((sum, run) => sum + run.length, 0));
    const used = new Uint32Array(Math.min(indices.length, locals.length));
    let [at, count] = [0, 0];
    for (const run of runs) {
      for (let i = 0; i < run.length; i++) {
        if (!locals[run[i]]) {
          used[count] = run[i];
          locals[run[i]] = ++count;
        }
        indices[at++] = locals[run[i]] - 1;
      }
    }
    const positions = new Float32Array(3 * count);
    for (let i = 0; i < count; i++) {
      for (let axis = 0; axis < 3; axis++) positions[3 * i + axis] = this.positions[3 * used[i] + axis];
      locals[used[i]] = 0;
    }
    return { vertices: used.subarray(0, count), positions, indices };
  }
}
