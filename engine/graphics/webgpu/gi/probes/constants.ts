// The numbers that the probes' scripts and shaders must agree on. The shaders import them from here.

/** The probes that the pool has slots for. A lattice point's word has 14 bits for its slot. */
export const POOL = 16384;

/** The texels along each side of a probe's octahedral map. The shaders' shifts and masks are written for 16. */
export const MAP_SIDE = 16;

/** Within this many spacings of its middle, a cascade gives all the light. */
export const FADE_START = 12;

/** One thread of `allocate` looks at this many lattice points. */
export const CELLS_A_THREAD = 8;

/** The ambient term takes no surface to reflect more than this, which keeps its sum over all bounces finite. */
export const MOST_UNLIT = 0.9;

/** A surface that is rougher than this reflects only a probe's harmonics, and never its texels. */
export const ROUGHEST_GLOSS = 0.7;
