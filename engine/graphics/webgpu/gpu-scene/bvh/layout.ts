// The numbers that the BVH's scripts and shaders must agree on. The shaders import them from here.

/** A link is a node's index, or one of the first two plus the index of a triangle or of a body's first instance. */
export const Link = { Triangle: 0x80000000, Body: 0xc0000000, None: 0xffffffff } as const;

/** The bits of an instance's `flags`. */
export const Flag = {
  Shadows: 1,
  Gi: 2,
  /** It is neither glass nor blended. */
  Opaque: 4,
  Masked: 8,
  Blended: 16,
  DoubleSided: 32,
  Mirrored: 64,
  ShortIndices: 128,
  /** Its mesh is that of a box shape. */
  Box: 256,
  /** No instance has this. In a ray's mask, it asks that the side which is hit be one that is drawn. */
  Facing: 512,
  /** Glass that has a thickness, and so refracts. */
  Solid: 1024,
} as const;

/**
 * The words of one map's record: the two rows of its transform, its corner and its size in the atlas as pairs of 16
 * bits, and its settings.
 */
export const MapWord = { corner: 6, size: 7, settings: 8, length: 9 } as const;

/** A map's settings are its wrap mode along u and along v in two bits each, `PIXELATED`, and its set of coordinates. */
export const WrapMode = { Repeat: 0, Mirror: 1, Clamp: 2 } as const;
export const PIXELATED = 16;
export const UV_SET_SHIFT = 5;

/** The builder makes no BLAS or TLAS with more levels of nodes than this. */
export const MAX_HEIGHT = 40;
/** A traversal's stack holds two end marks, and a link for each level of the TLAS and of one BLAS. */
export const STACK_LENGTH = 2 + 2 * MAX_HEIGHT;
