// The records that the energy kernel reads and writes, in 32-bit floats. The kernel imports this file too, so it may
// hold only what is also AssemblyScript.

/** A surface is the energy that it reflects in three bands, a zero, its scattering, and the margin of its body. */
export const SURFACE_FLOATS = 8;
export const SURFACE_SCATTERING = 4;
export const SURFACE_MARGIN = 5;

/** An energy histogram has four floats a bin, of which three are bands. Bins widen with time, so it fits any room. */
export const BINS = 168;
/** A bin is found from the exponent of a path's length and this many bits of its fraction. */
export const BIN_BITS = 4;
/** The bins double in width after this many metres of path, and again after each octave. */
export const FIRST_OCTAVE = 8;

// A tally is what some rays add up to: six histograms, then two sums. A segment of a ray is in view if the probe sees
// both its ends.

/** What returns to the probe from the second hit on. */
export const RETURNED = 0;
/** What leaves the surface at the end of a segment in view. */
export const STRIKING = BINS * 4;
/** What the segments in view carry, times their length. */
export const TRAVELLING = BINS * 8;
/** What returns from first hits. */
export const FIRST = BINS * 12;
/** The energy in flight anywhere at the start of each bin. The first bin therefore counts the rays. */
export const ALIVE = BINS * 16;
/** As `RETURNED`, but by the time of the hit, for comparing with `STRIKING`. */
export const AIMED = BINS * 20;
/** The energy left after first hits by band, then their number. */
export const REFLECTED = BINS * 24;
/** The number of later hits, the length of their segments, the number of third segments, and of those in view. */
export const COUNTS = REFLECTED + 4;
export const TALLY_FLOATS = COUNTS + 4;

/** A witness is a place that returning sound passed through, relative to the probe, then how much it stands for. */
export const WITNESSES = 32;
