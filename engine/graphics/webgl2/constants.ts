// Numbers that both the scripts and the shaders of this folder use.

/** The texels in a row of a texture of records. */
export const RECORD_ROW = 512;
