// The numbers about alpha that the rasteriser's scripts and shaders must agree on.

/** The values of the override `ALPHA_MODE`. */
export const ALPHA_MODES = { opaque: 0, mask: 1, blend: 2 } as const;

/** A blended surface this opaque hides what is behind it. Compressed textures seldom keep an alpha of exactly 1. */
export const SOLID_ALPHA = 0.99;
