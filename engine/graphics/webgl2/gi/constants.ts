// Numbers that both the scripts and the shaders of this folder use.

/** The probes in a row of an atlas. */
export const ATLAS_COLUMNS = 128;
/** The texels along a side of a tile of depths, which has a border, and of a tile of light. */
export const DEPTH_TILE = 18;
export const LIGHT_TILE = 9;

/** The height of a captured reflection, and its levels. Each is blurred by about one of its own texels. */
export const REFLECTION_HEIGHT = 512;
export const REFLECTION_LEVELS = 7;

/** A rougher surface reflects only the probes. */
export const ROUGHEST_CAPTURED = 0.55;
