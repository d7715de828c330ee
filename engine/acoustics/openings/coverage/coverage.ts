import { BoxTree } from '../../../core/box-tree.ts';
import type { Box } from '../../../core/box.ts';
import * as mat4 from '../../../core/mat4.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';

/** A room, as plain data for a worker. */
export interface RoomBox {
  readonly matrix: Readonly<mat4.Mat4>;
  readonly size: Readonly<Vec3>;
  readonly bounds: Readonly<Box>;
}

const local: Vec3 = [0, 0, 0];

/** The space that rooms take up. */
export class Coverage {
  private readonly tree: BoxTree<RoomBox & { inverse: mat4.Mat4 }>;

  constructor(rooms: readonly RoomBox[]) {
    const inverted = rooms.map((room) => ({ ...room, inverse: mat4.identity() }));
    for (const { inverse, matrix } of inverted) mat4.invertAffine(inverse, matrix);
    this.tree = new BoxTree(inverted);
  }

  /** Whether a point is in any room, with each room grown by a margin. */
  holds(point: Vec3Like, margin: number): boolean {
    return this.tree
      .near([point[0], point[1], point[2], point[0], point[1], point[2]], 2 * margin)
      .some(({ inverse, size }) =>
        mat4.transformPoint(local, inverse, point).every((value, axis) => Math.abs(value) <= size[axis] / 2 + margin),
      );
  }
}
