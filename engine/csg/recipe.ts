import type { Mat4 } from '../core/mat4.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { CellGraph } from '../world/cells.ts';
import type { Mesh } from '../world/mesh.ts';
import type { Shape } from '../world/shape.ts';

export type Operation = 'add' | 'subtract' | 'intersect';

/** A shape with a volume, placed in the space of the whole solid. */
export interface Piece {
  readonly shape: Exclude<Shape, { kind: 'plane' }>;
  readonly matrix: Readonly<Mat4>;
}

/** What to do with a piece, given by its index, or with the result of other steps. Steps begin from nothing. */
export interface Step {
  readonly operation: Operation;
  readonly operand: number | readonly Step[];
}

export interface Recipe {
  /** They are in the order of their steps. Where faces coincide, the later piece's is kept. */
  readonly pieces: readonly Piece[];
  readonly steps: readonly Step[];
}

export interface Solid {
  /** It has one part for each piece that made a face, and so none when nothing is left. */
  readonly mesh: Mesh;
  /** By part, the index of its piece. */
  readonly sources: readonly number[];
  /** The point that the mesh is stored about, so that 32 bits serve far from the origin too. */
  readonly origin: Vec3;
  readonly cells?: CellGraph;
}
