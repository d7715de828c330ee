// Numbers that both the passes and their shaders use. A shader imports this file, so it may import no shader itself.

/** The most that the colour buffer is given. A half float's largest is 65504. */
export const BRIGHTEST = 60000;
/** The near plane of a lamp's shadow map, in metres. */
export const SHADOW_NEAR = 0.005;
/** How far the shadow filter reads from a point, in texels. */
export const FILTER_REACH = 3;
/** They fill the 64 KiB that a shader may bind as one uniform, and their grid has as much again. */
export const MAX_LAMPS = 1024;
export const LAMP_BYTES = 64 * MAX_LAMPS;
/** The lamps' grid has this many slices along each axis. */
export const LAMP_SLICES = 128;
/** Each slice has a row that says which words of its mask are in use, and then those words, four to a row. */
export const LAMP_GRID_ROWS = 3 * LAMP_SLICES * (1 + MAX_LAMPS / 128);
/** With fewer triangles than this, drawing them all costs less than choosing among them. */
export const DENSE = 2 ** 16;
/** How far a surface may stray from its full mesh, in pixels at the middle of the picture. */
export const PIXEL_ERROR = 0.7;
/** The same in a shadow map, in its texels. */
export const TEXEL_ERROR = 0.35;
