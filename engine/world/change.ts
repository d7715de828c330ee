/** What happened to a node, a body or a light, as bits. */
export const Change = {
  /** It joined or left a world, changed parent, or was hidden or shown. Read everything about it again. */
  Presence: 1,
  /** Its place changed, or a body's pose. */
  Moved: 2,
  Geometry: 4,
  /** A body's materials, or a light's settings. */
  Look: 8,
  Acoustics: 16,
  Flags: 32,
} as const;
