import type { Vec3Like } from '../../../../../core/vec3.ts';
import { PAGE_SIDE, SLAB_DEPTH, TEXEL_SAMPLES, tableShape, tableStarts } from './layout.ts';

/** The least cosine between a face and an axis whose cards show it. An SDF's rough normal may choose any such axis. */
const LEAST_FACING = 0.4;
const PAGE_SAMPLES = PAGE_SIDE * TEXEL_SAMPLES;
/** In texels, so that rounding loses no sample that lies on an edge. */
const SLACK = 1e-3;

const firstSample = (low: number): number => Math.max(Math.ceil((low - SLACK) * TEXEL_SAMPLES - 0.5), 0);
const lastSample = (high: number): number => Math.floor((high + SLACK) * TEXEL_SAMPLES - 0.5);
const placeOf = (sample: number): number => (sample + 0.5) / TEXEL_SAMPLES;

/** Finds the pages on which a triangle covers a sample. One is used for triangle after triangle. */
export class PageCover {
  /** The triangle's, in texels. The caller fills them in. */
  readonly corners = new Float64Array(9);

  private readonly normal = new Float64Array(3);
  private readonly starts: number[];
  private readonly shapes: number[][];

  /** `sides` are a texel's, in any unit that is the same along each axis. `visit` receives the keys of pages. */
  constructor(
    private readonly size: Vec3Like,
    private readonly sides: Vec3Like,
    private readonly visit: (key: number) => void,
  ) {
    this.starts = tableStarts(size);
    this.shapes = [0, 1, 2].map((axis) => tableShape(size, axis));
  }

  cover(): void {
    const { corners: c, normal, sides } = this;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      normal[axis] = (c[3 + u] - c[u]) * (c[6 + v] - c[v]) - (c[3 + v] - c[v]) * (c[6 + u] - c[u]);
      squared += (normal[axis] / sides[axis]) ** 2;
    }
    for (let axis = 0; axis < 3; axis++) {
      if ((normal[axis] / sides[axis]) ** 2 > LEAST_FACING ** 2 * squared) this.coverAlong(axis);
    }
  }

  private coverAlong(axis: number): void {
    const { size } = this;
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    const lastU = lastSample(Math.min(this.highest(u), size[u]));
    const lastV = lastSample(Math.min(this.highest(v), size[v]));
    for (let y = firstSample(this.lowest(v)); y <= lastV; y = (y | (PAGE_SAMPLES - 1)) + 1) {
      for (let x = firstSample(this.lowest(u)); x <= lastU; x = (x | (PAGE_SAMPLES - 1)) + 1) {
        const right = Math.min(x | (PAGE_SAMPLES - 1), lastU);
        const bottom = Math.min(y | (PAGE_SAMPLES - 1), lastV);
        this.coverTile(axis, placeOf((x + right) / 2), placeOf((y + bottom) / 2), right - x, bottom - y);
      }
    }
  }

  /** The samples are those of a rectangle within one tile, with this middle, and this many gaps between them. */
  private coverTile(axis: number, x: number, y: number, gapsAcross: number, gapsDown: number): void {
    const { corners: c, normal } = this;
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    const halfX = gapsAcross / (2 * TEXEL_SAMPLES) + SLACK;
    const halfY = gapsDown / (2 * TEXEL_SAMPLES) + SLACK;
    const winding = Math.sign(normal[axis]);
    for (let from = 0; from < 9; from += 3) {
      const du = c[((from + 3) % 9) + u] - c[from + u];
      const dv = c[((from + 3) % 9) + v] - c[from + v];
      const within = winding * (du * (y - c[from + v]) - dv * (x - c[from + u]));
      if (within + Math.abs(du) * halfY + Math.abs(dv) * halfX < 0) return;
    }
    const depth = c[axis] - (normal[u] * (x - c[u]) + normal[v] * (y - c[v])) / normal[axis];
    const spread = (Math.abs(normal[u]) * halfX + Math.abs(normal[v]) * halfY) / Math.abs(normal[axis]);
    const [across, , slabs] = this.shapes[axis];
    const slabAt = (at: number): number => Math.max(Math.min(Math.floor(at / SLAB_DEPTH), slabs - 1), 0);
    const column = this.starts[axis] + (Math.floor(y / PAGE_SIDE) * across + Math.floor(x / PAGE_SIDE)) * slabs;
    const last = slabAt(Math.min(depth + spread, this.highest(axis)));
    for (let slab = slabAt(Math.max(depth - spread, this.lowest(axis))); slab <= last; slab++) {
      this.visit(2 * (column + slab) + Number(winding < 0));
    }
  }

  private lowest(axis: number): number {
    return Math.min(this.corners[axis], this.corners[3 + axis], this.corners[6 + axis]);
  }

  private highest(axis: number): number {
    return Math.max(this.corners[axis], this.corners[3 + axis], this.corners[6 + axis]);
  }
}
