import * as mat4 from '../../core/mat4.ts';
import type { Vec3 } from '../../core/vec3.ts';
import { Change } from '../../world/change.ts';
import { WorldNode } from '../../world/node.ts';

/** A node that is told its world matrix. That may be sheared, which no position, rotation and scale can say. */
export class MatrixNode extends WorldNode {
  private readonly given = mat4.identity();

  override get matrix(): Readonly<mat4.Mat4> {
    return this.given;
  }

  override worldPosition(out: Vec3 = [0, 0, 0]): Vec3 {
    return mat4.column(out, this.given, 3);
  }

  /** An unchanged matrix notifies no one. It returns false, and stays put, for a matrix that is not finite. */
  moveTo(matrix: mat4.Mat4Like): boolean {
    const { given } = this;
    let same = true;
    for (let i = 0; i < 16; i++) {
      if (!Number.isFinite(matrix[i])) return false;
      same &&= given[i] === matrix[i];
    }
    if (same) return true;
    for (let i = 0; i < 16; i++) given[i] = matrix[i];
    this.notify(Change.Moved);
    return true;
  }
}
