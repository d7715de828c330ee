// The sizes and bits of the brick clipmap, which its shaders import from here. A cell is the space of one brick.

/** The voxels along a cell's side. A brick has one more sample, since it shares its faces with its neighbours. */
export const CELL_VOXELS = 7;
export const BRICK_SAMPLES = CELL_VOXELS + 1;
/** In voxels: as far as a surface is thickened, and a little more. A surface this near a cell gives it a brick. */
export const CELL_MARGIN = 0.75;

/** The cells along a block's side. Windows scroll by whole blocks. */
export const BLOCK_CELLS = 4;
export const WINDOW_BLOCKS = 11;
export const WINDOW_CELLS = WINDOW_BLOCKS * BLOCK_CELLS;
/** The cells of a window's rim, in which no ray starts. */
export const RIM_CELLS = 2;
export const MAX_BRICK_CASCADES = 7;

/** Bricks along two sides of the atlas, which grows along the third. */
export const ATLAS_BRICKS = 32;

/** What a cell holds. Below these bits is how far a ray may skip, and above them the number of its brick. */
export const Cell = { Empty: 0, Brick: 16, Solid: 32, Casts: 64, Unfilled: 128 } as const;
export const BRICK_SHIFT = 8;
