import type { Vec3, Vec3Like } from '../../../../../core/vec3.ts';

// The shaders import these. A mesh SDF is an empty brick, its size in cells, where each level's table
// starts, the tables, and the bricks. A table gives where each brick of 4 × 4 × 4 samples starts, or 0.

export const BRICK_WORDS = 64;
export const CELLS_AT = BRICK_WORDS;
export const LEVELS_AT = CELLS_AT + 3;
/** The cells between a level's first sample and the mesh's bounds. */
export const BORDER = 2;
/** A sample that is more cells than this from the surface is empty. */
export const BAND = 1.9;

/** A copy of a mesh reads no cell that is wider than this many voxels, if its SDF has a level so fine. */
export const WIDEST_CELL = 1.5;

/** Three corners in a level's cells, each followed by one word: see `Patch` in scatter.wgsl. */
export const PATCH_WORDS = 12;

/** `cells` are those that fit whole into the mesh's bounds at level 0. */
export const bricksAcross = (cells: Vec3Like, level: number): Vec3 =>
  [0, 1, 2].map((axis) => (((cells[axis] >> level) + 2 * BORDER + 1) >> 2) + 1) as Vec3;
