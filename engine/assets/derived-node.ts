import * as mat4 from '../core/mat4.ts';
import type { Vec3 } from '../core/vec3.ts';
import { WorldNode } from '../world/node.ts';

/** A node whose world matrix is computed, for what a position, a rotation and a scale cannot express. */
export class DerivedNode extends WorldNode {
  readonly #derived = mat4.identity();
  #outdated = true;

  /** `derive` is asked again once an ancestor has moved, or after `refresh`. */
  constructor(private readonly derive: () => Readonly<mat4.Mat4>) {
    super();
    this.observe({ nodeChanged: () => (this.#outdated = true) });
  }

  override get matrix(): Readonly<mat4.Mat4> {
    if (this.#outdated) {
      this.#outdated = false;
      Object.assign(this.#derived, this.derive());
    }
    return this.#derived;
  }

  override worldPosition(out: Vec3 = [0, 0, 0]): Vec3 {
    return mat4.column(out, this.matrix, 3);
  }

  refresh(): void {
    this.#outdated = true;
    // It has no use for a position, but setting one tells all below that it has moved.
    this.position = [0, 0, 0];
  }
}
