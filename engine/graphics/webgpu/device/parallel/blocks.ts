// How a workgroup shares out its block of elements. The shaders import this file too.

export const SCAN = { threads: 64, run: 16 };
/** It has a thread for each value of a digit. */
export const RADIX_SORT = { threads: 256, rounds: 8 };
