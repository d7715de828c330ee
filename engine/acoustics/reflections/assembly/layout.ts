// Byte offsets of the records that the kernel shares with ../layout.ts, which describes them.
export const SURFACE_BYTES = 32;
export const SURFACE_SCATTERING = 16;
export const SURFACE_MARGIN = 20;

export const BINS = 168;
export const FIRST_OCTAVE: f32 = 8;
/** Keeps four bits of a float's fraction, for sixteen bins an octave. */
export const BIN_SHIFT = 19;

export const RETURNED = 0;
export const STRIKING = BINS * 16;
export const TRAVELLING = BINS * 32;
export const FIRST = BINS * 48;
export const ALIVE = BINS * 64;
export const AIMED = BINS * 80;
export const REFLECTED = BINS * 96;
export const COUNTS = REFLECTED + 16;

export const WITNESSES = 32;
