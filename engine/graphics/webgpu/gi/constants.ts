// The roughnesses at which bounced light changes its method. Its shaders import them from here.

/** A reflection is traced in full up to the first, and gives way to the probes by the second. */
export const ALL_TRACED = 0.35;
export const ROUGHEST_TRACED = 0.45;

/** A surface that is rougher than this reflects only what a matt one would get, and never a probe's radiance. */
export const ROUGHEST_GLOSS = 0.7;
