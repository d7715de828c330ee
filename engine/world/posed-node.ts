import type { Mat4 } from '../core/mat4.ts';
import { WorldNode } from './node.ts';

/** A node whose matrix is given whole, since nested scales can shear. A worker's copy of a body stands on one. */
export class PosedNode extends WorldNode {
  constructor(private pose: readonly number[]) {
    super();
  }

  override get matrix(): Readonly<Mat4> {
    return this.pose as Mat4;
  }

  moveTo(pose: readonly number[]): void {
    this.pose = pose;
    this.position = pose.slice(12, 15);
  }
}
