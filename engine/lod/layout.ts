// The numbers that the builder, the renderer and its shaders must agree on. The shaders import them from here.

/**
 * The words of a cluster's record. Each box is its middle and half its size. `bounds` is around its own triangles.
 * `error` is how far it strays from the full mesh, somewhere in `errorBox`, and the `parent` fields are those of the
 * clusters that take its place. Both grow toward the root, so each cluster can tell by itself whether it is in a cut.
 */
export const Cluster = {
  bounds: 0,
  errorBox: 6,
  parentBox: 12,
  error: 18,
  parentError: 19,
  firstTriangle: 20,
  triangleCount: 21,
  /** The mean of its triangles'. */
  area: 22,
  /** The part of its `error` that its surface may really have moved by. It is 0 where that is flat. */
  drift: 23,
  length: 24,
} as const;

/** The `parentError` of a cluster that nothing replaces. WGSL need not have an infinity. */
export const NEVER = 1e30;
