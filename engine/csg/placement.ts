import * as mat4 from '../core/mat4.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Primitive } from '../world/mesh.ts';
import { shapeTriangles } from '../world/shape-mesh.ts';
import type { Piece } from './recipe.ts';

/** A piece as shared triangles of unit width, and where they go. */
export interface Placement {
  readonly kind: Piece['shape']['kind'];
  readonly primitive: Primitive;
  readonly matrix: mat4.Mat4;
  readonly inverse: mat4.Mat4;
}

/** This share of the solid's size is well over Manifold's own rounding, and far under that of 32 bits. */
const NUDGE = 2e-11;
/** This share of the distance from the origin is well over the rounding of 64 bits. */
const FAR_NUDGE = 4e-15;
/** In metres. Nearer than this, squares of lengths fit 32 bits. */
const MAX_REACH = 1e12;

/** `null` for a piece with no volume. */
export function place({ shape, matrix: given }: Piece): Placement | null {
  const { primitive, scale } = shapeTriangles(shape);
  const matrix = given.map((value, i) => (i < 12 ? value * scale[i >> 2] : value));
  if (!matrix.every((value) => Math.abs(value) < MAX_REACH)) {
    throw new RangeError(`a shape reaches past ${MAX_REACH.toExponential()} m`);
  }
  const inverse = mat4.identity();
  return mat4.invertAffine(inverse, matrix) ? { kind: shape.kind, primitive, matrix, inverse } : null;
}

const positionOf = ({ matrix }: Placement): Vec3 => mat4.column([0, 0, 0], matrix, 3);

/** The length by which pieces must differ for their faces to count as apart. */
export function nudgeFor(placements: readonly Placement[], origin: Vec3): number {
  let size = 0;
  for (const placement of placements) {
    const width = Math.hypot(...placement.matrix.slice(0, 12)) * placement.primitive.bounds[4];
    size = Math.max(size, vec3.distance(positionOf(placement), origin) + width);
  }
  return Math.max(size * NUDGE, vec3.length(origin) * FAR_NUDGE);
}

/** The piece's matrix about `origin`, with each of its sides moved out by `growth`. */
export function grown({ primitive, matrix, inverse }: Placement, growth: number, origin: Vec3): mat4.Mat4 {
  const factors = [0, 1, 2].map(
    (axis) =>
      1 + (growth * Math.hypot(inverse[axis], inverse[axis + 4], inverse[axis + 8])) / primitive.bounds[axis + 3],
  );
  return matrix.map((value, i) => (i < 12 ? value * factors[i >> 2] : value - (origin[i - 12] ?? 0)));
}
