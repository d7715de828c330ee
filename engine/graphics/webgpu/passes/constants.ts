// Numbers that both the passes and their shaders use. A shader imports this file, so it may import no shader itself.

/** The most that the colour buffer is given. A half float's largest is 65504. */
export const BRIGHTEST = 60000;
/** The near plane of a lamp's shadow map, in metres. */
export const SHADOW_NEAR = 0.005;
/** How far the shadow filter reads from a point, in texels. */
export const FILTER_REACH = 3;
/** Lamps are masked by this many columns of the picture, as many rows, and as many slices of depth. */
export const LAMP_SLICES = 16;
/** The `Frame` of frame.wgsl has a mask for each of them. */
export const LAMP_MASKS = 3 * LAMP_SLICES;
/** There are this many slices to each doubling of the depth plus a metre. */
export const SLICES_PER_OCTAVE = 2;
