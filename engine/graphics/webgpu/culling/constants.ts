// Numbers that both the culling and its shaders use. A shader imports this file, so it may import no shader itself.

/** One thread tests this many clusters of an instance, and gives a bit for each. */
export const CHUNK = 32;
/** Clusters are drawn in runs of this many triangles, of which the last of each cluster is filled up with points. */
export const RUN = 4;
/** A texel of the depth pyramid's finest level is this many pixels wide. */
export const BLOCK = 4;
/** The words of an indirect draw. */
export const ARGUMENTS = 5;
