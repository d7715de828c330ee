// The numbers that the scripts and the shaders of this folder must agree on.

/** In group 0 of the forward pass. */
export const Binding = { heads: 20, layers: 21, backdrop: 22, color: 23, depth: 24 } as const;
