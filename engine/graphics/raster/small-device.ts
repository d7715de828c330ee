/** Phones and tablets, whose GPU shares a few gigabytes with everything else. WebGPU tells nothing of memory. */
export const IS_SMALL_DEVICE = Boolean(globalThis.matchMedia?.('(pointer: coarse)').matches);
