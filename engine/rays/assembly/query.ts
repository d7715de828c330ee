// The state of the ray in flight, and where its hits go.
/* eslint-disable @typescript-eslint/no-namespace, prefer-const -- Other files assign these WebAssembly globals. */
import { CROSSING_BYTES, INSTANCE_ID, MODE_ALL, MODE_ANY, MODE_CLOSEST } from './layout';

export namespace query {
  export let mode = MODE_CLOSEST;
  /** Hits beyond this are of no interest. Negative once the answer is known. */
  export let far: f64 = 0;
  /** How many hits there were, whether or not they fitted in the output. */
  export let count = 0;
  export let output: usize = 0;
  export let capacity = 0;

  /** The instance being tested, and the ray in its space. The direction is scaled, so distances stay the world's. */
  export let instance: usize = 0;
  export let x: f64 = 0;
  export let y: f64 = 0;
  export let z: f64 = 0;
  export let dx: f64 = 0;
  export let dy: f64 = 0;
  export let dz: f64 = 0;
}

/** Notes a hit on the present instance, if it is in range. The normal points outwards, in the instance's space. */
export function report(distance: f64, nx: f64, ny: f64, nz: f64, part: f64): void {
  if (!(distance >= 0 && distance <= query.far)) return;
  if (query.mode != MODE_ALL) {
    query.far = query.mode == MODE_ANY ? -1 : distance;
    query.count = 0;
  }
  if (query.count++ >= query.capacity) return;
  const at = query.output + (query.count - 1) * CROSSING_BYTES;
  store<f64>(at, distance);
  for (let axis = 0; axis < 3; axis++) {
    // Normals go by the inverse transpose, which keeps them outwards under mirroring too.
    const column = query.instance + axis * 24;
    store<f64>(at + axis * 8, load<f64>(column) * nx + load<f64>(column, 8) * ny + load<f64>(column, 16) * nz, 8);
  }
  store<f64>(at, <f64>load<i32>(query.instance, INSTANCE_ID), 32);
  store<f64>(at, part, 40);
}
