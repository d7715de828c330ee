// Where probes stand, on either back end. The shaders import these numbers from here.

/** Lattice points along the side of a cascade's window. */
export const WINDOW = 32;
/** A cascade gives way to the next between these many spacings from its middle. */
export const FADE_START = 12;
export const FADE_END = 14.5;

/** The lattice is shifted by this many spacings, since walls tend to stand at round numbers. */
export const LATTICE_SHIFT = 0.37;
/** A probe stands off its lattice point by whole steps of this many spacings, and by at most that many on each axis. */
export const SHIFT_STEP = 0.03;
export const MOST_SHIFT_STEPS = 15;
/** Depths are clamped to this many spacings, since no probe lights anything much farther away. */
export const FARTHEST = 1.75;
