/**
 * Positions on the GPU are relative to an origin, which moves once the eye is this many metres from it. Within that, a
 * 32-bit float is good to a tenth of a millimetre.
 */
export const ORIGIN_REACH = 1024;
