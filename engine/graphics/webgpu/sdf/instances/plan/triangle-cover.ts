const AXES = 10;

/** Receives a block of lattice points: its first, and how many it has along each axis. */
export type BlockVisitor = (x: number, y: number, z: number, width: number, height: number, depth: number) => void;

/** Finds the points of a lattice that are near a triangle, in blocks. One is used for triangle after triangle. */
export class TriangleCover {
  readonly corners = new Float64Array(9);

  /** For each separating axis: its direction, and the triangle's extent along it. */
  private readonly axes = new Float64Array(5 * AXES);
  private readonly range = new Int32Array(6);

  /** A point is near if it is within `reach` along every axis. A block has at most `longest` a side and `most` in all. */
  constructor(
    private readonly reach: number,
    private readonly longest: number,
    private readonly most: number,
    private readonly visit: BlockVisitor,
  ) {}

  /** Visits the blocks near the triangle at `indices[at]`, whose positions are scaled and then shifted. */
  cover(positions: Float32Array, indices: Uint32Array, at: number, scale: number, shift: number): void {
    const { corners: c, range, reach } = this;
    for (let axis = 0; axis < 3; axis++) {
      for (let i = 0; i < 3; i++) c[3 * i + axis] = positions[3 * indices[at + i] + axis] * scale + shift;
      range[axis] = Math.ceil(Math.min(c[axis], c[axis + 3], c[axis + 6]) - reach);
      range[axis + 3] = Math.floor(Math.max(c[axis], c[axis + 3], c[axis + 6]) + reach) + 1 - range[axis];
    }
    if (this.fits(range[3], range[4], range[5]))
      return this.visit(range[0], range[1], range[2], range[3], range[4], range[5]);
    this.findAxes();
    this.split(range[0], range[1], range[2], range[3], range[4], range[5]);
  }

  private fits(width: number, height: number, depth: number): boolean {
    return width * height * depth <= this.most && Math.max(width, height, depth) <= this.longest;
  }

  /** Akenine-Möller's: the normal, and each edge crossed with each axis of the lattice. */
  private findAxes(): void {
    const { corners: c, axes } = this;
    for (let x = 0; x < 3; x++) {
      const y = (x + 1) % 3;
      const z = (x + 2) % 3;
      axes[x] = (c[3 + y] - c[y]) * (c[6 + z] - c[z]) - (c[3 + z] - c[z]) * (c[6 + y] - c[y]);
      for (let from = 0; from < 9; from += 3) {
        const to = (from + 3) % 9;
        const at = 5 * (1 + from + x);
        axes[at + x] = 0;
        axes[at + y] = c[to + z] - c[from + z];
        axes[at + z] = c[from + y] - c[to + y];
      }
    }
    for (let at = 0; at < axes.length; at += 5) {
      const first = axes[at] * c[0] + axes[at + 1] * c[1] + axes[at + 2] * c[2];
      const second = axes[at] * c[3] + axes[at + 1] * c[4] + axes[at + 2] * c[5];
      const third = axes[at] * c[6] + axes[at + 1] * c[7] + axes[at + 2] * c[8];
      axes[at + 3] = Math.min(first, second, third);
      axes[at + 4] = Math.max(first, second, third);
    }
  }

  private split(x: number, y: number, z: number, width: number, height: number, depth: number): void {
    const { axes, reach } = this;
    const halfX = (width - 1) / 2;
    const halfY = (height - 1) / 2;
    const halfZ = (depth - 1) / 2;
    for (let at = 0; at < axes.length; at += 5) {
      const middle = axes[at] * (x + halfX) + axes[at + 1] * (y + halfY) + axes[at + 2] * (z + halfZ);
      const radius =
        Math.abs(axes[at]) * (halfX + reach) +
        Math.abs(axes[at + 1]) * (halfY + reach) +
        Math.abs(axes[at + 2]) * (halfZ + reach);
      if (middle + radius < axes[at + 3] || middle - radius > axes[at + 4]) return;
    }
    if (this.fits(width, height, depth)) return this.visit(x, y, z, width, height, depth);
    const cutX = width >= height && width >= depth ? width >> 1 : 0;
    const cutY = !cutX && height >= depth ? height >> 1 : 0;
    const cutZ = !cutX && !cutY ? depth >> 1 : 0;
    this.split(x, y, z, cutX || width, cutY || height, cutZ || depth);
    this.split(x + cutX, y + cutY, z + cutZ, width - cutX, height - cutY, depth - cutZ);
  }
}
