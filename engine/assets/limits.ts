const MEGABYTE = 2 ** 20;

/** What a file may ask for. docs/limits.md lists these for users. */
export const LIMITS = {
  /** This limits a model with all the files that it refers to, and also its buffers once decompressed. */
  modelBytes: 1024 * MEGABYTE,
  imageBytes: 256 * MEGABYTE,
  /** Pixels along a side. Images larger than a GPU takes, but within this, are scaled down. */
  imageSize: 16384,
  /** A panorama's pixels: 16384 x 8192. */
  panoramaPixels: 2 ** 27,
  /** A mesh counts once, however many nodes use it. At 28 bytes a vertex and 12 a triangle, each fits WebGPU's 256 MB buffer. */
  vertices: 9_000_000,
  triangles: 20_000_000,
  /** One primitive's skin and morph targets, as packed: the most that a shader can bind. */
  deformationBytes: 128 * MEGABYTE,
  /** Vertices times morph targets, in a mesh whose weights are animated. They are unpacked whole at first. */
  morphOffsets: 20_000_000,
  /** Nodes and their instances. */
  nodes: 500_000,
  /** The hierarchy is walked by recursion, so its depth is bounded by the stack. */
  nodeDepth: 1000,
} as const;

export const formatCount = (count: number): string => count.toLocaleString('en');

export const formatBytes = (bytes: number): string => `${Math.ceil(bytes / MEGABYTE)} MB`;

export function checkCount(count: number, limit: number, things: string): void {
  if (count > limit) throw new Error(`it has ${formatCount(count)} ${things}, over the limit of ${formatCount(limit)}`);
}
