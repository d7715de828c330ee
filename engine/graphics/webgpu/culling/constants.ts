// Numbers that both the culling and its shaders use. A shader imports this file, so it may import no shader itself.

/** How far a surface may stray from its full mesh, in pixels at the middle of the picture. */
export const PIXEL_ERROR = 0.5;
/** The same in a shadow map, in its texels. */
export const TEXEL_ERROR = 0.5;
/** One thread tests this many clusters of an instance, and gives a bit for each. */
export const CHUNK = 32;
/** Clusters are drawn in runs of this many triangles, of which the last of each cluster is filled up with points. */
export const RUN = 16;
/** A texel of the depth pyramid's finest level is this many pixels wide. */
export const BLOCK = 4;
/** A run's first word has its instance in this many bits, and then some that tell one cluster from the next. */
export const SLOT_BITS = 24;
/** The words of an indirect draw. */
export const ARGUMENTS = 5;
