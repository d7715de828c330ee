// Where things lie in a primitive's buffer of details, in 4-byte words. Shaders that read it as words import these.

/** A vertex has its first two sets of texture coordinates, then its tangent in 4 bytes, then its colour in 4 shorts. */
export const Detail = { tangent: 4, color: 5, length: 7 } as const;

/** Few meshes have a third, fourth or fifth set of texture coordinates, so those follow the details of all vertices. */
export const LATER_UV_WORDS = 6;
