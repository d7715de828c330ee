// The numbers that the probes' scripts and shaders must agree on. The shaders import them from here.

/** The most probes that the pool grows to hold. A lattice point's word has 14 bits for its slot. */
export const POOL = 16384;

/** The texels along each side of a probe's octahedral map. The shaders' shifts and masks are written for 16. */
export const MAP_SIDE = 16;

/** One thread of `allocate` looks at this many lattice points. */
export const CELLS_A_THREAD = 8;

/** The ambient term takes no surface to reflect more than this, which keeps its sum over all bounces finite. */
export const MOST_UNLIT = 0.9;

/** The probes in a row of an atlas, and the texels along a side of each kind of tile. See tiles.wgsl. */
export const ATLAS_COLUMNS = 64;
export const DEPTH_TILE = MAP_SIDE + 2;
export const LIGHT_TILE = MAP_SIDE / 2 + 1;

/** The frame's probes are ordered by blocks of 8 x 8 x 8 lattice points, of which a cascade has this many. */
export const BLOCKS_A_CASCADE = 64;
