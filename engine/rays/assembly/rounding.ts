// AssemblyScript and TypeScript both read this file, and the first would take `2 ** -44` for an integer.

/** 2^-21: a few roundings to 32 bits, as a share of a coordinate. */
export const SINGLE_ERROR = 4.76837158203125e-7;
/** 2^-44: a few hundred roundings to 64 bits. */
export const DOUBLE_ERROR = 5.684341886080801486968994140625e-14;
