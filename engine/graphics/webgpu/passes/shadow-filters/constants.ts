// Numbers that both the filters' code and their shaders use. A shader imports this file, so it may import no shader.

/** Cells along a tile's side, in the finest and in the coarsest level of its depth pyramid. */
export const FINEST_CELLS = 64;
export const COARSEST_CELLS = 4;
/** The cells of all the levels of one tile. */
export const TILE_CELLS = (4 * FINEST_CELLS ** 2 - COARSEST_CELLS ** 2) / 3;
