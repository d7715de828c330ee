// The numbers that the path tracer's scripts and shaders must agree on. The shaders import them from here.

/** The length of a ray that has no end. */
export const ENDLESS = 1e30;

/** The texels along each side of the table of the specular lobe's albedo. */
export const LOBE_TABLE_SIDE = 32;
