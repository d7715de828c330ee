import { boxCenter, type Box } from '../../../../../core/box.ts';
import type { Vec3 } from '../../../../../core/vec3.ts';
import { withRoom } from '../../../../../core/with-room.ts';
import type { Triangles } from '../../../sdf/instances/plan/triangles.ts';
import { tableStarts } from './layout.ts';
import { PageCover } from './page-cover.ts';

export interface CardJob {
  readonly parts: readonly Triangles[];
  readonly box: Readonly<Box>;
  /** The size of texel that is wanted, in the mesh's units. */
  readonly texel: Readonly<Vec3>;
  /** The most pages that it may take. Its texels grow until it fits. */
  readonly room: number;
}

/** The grid of texels, which is centred on the mesh's bounds. */
export interface CardGrid {
  readonly middle: Vec3;
  readonly texel: Vec3;
  readonly size: Vec3;
}

export interface CardPlan {
  readonly grid: CardGrid;
  /** For each slab of each tile, its first page. The number of pages comes last. */
  readonly tables: Uint32Array<ArrayBuffer>;
  /** The key of each page, which `placeOfPage` reads. */
  readonly keys: Uint32Array<ArrayBuffer>;
  /** Where each page's triangles start, and where the last page's end. */
  readonly starts: Uint32Array<ArrayBuffer>;
  /** Triangles are numbered through all the parts, and are in order within a page. */
  readonly triangles: Uint32Array<ArrayBuffer>;
}

/** A grid has at most this many texels along an axis, so that a depth fits a texel's bits. */
const MOST_TEXELS = 2 ** 13;
/** So that the tables take no more than a quarter of what the pages may. */
const ENTRIES_A_PAGE = 64;
const MOST_LISTED = 2 ** 23;
/** A thin side still gets samples, from texels that are up to this many times narrower. */
const MOST_NARROWING = 4;

function gridOf({ box, texel }: CardJob, growth: number): CardGrid {
  const extents = [0, 1, 2].map((axis) => box[axis + 3] - box[axis]);
  const size = extents.map((extent, axis) => Math.max(Math.ceil(extent / (texel[axis] * growth)), 1)) as Vec3;
  const sides = extents.map((extent, axis) => Math.max(extent / size[axis], (texel[axis] * growth) / MOST_NARROWING));
  return { middle: boxCenter(box), texel: sides as Vec3, size };
}

/** Pairs of a page's key and a triangle, or null if there are too many. */
function listTriangles({ parts, texel: wanted }: CardJob, { middle, texel, size }: CardGrid): Uint32Array | null {
  let pairs = new Uint32Array(1024);
  let [end, triangle] = [0, 0];
  const sides = texel.map((side, axis) => side / wanted[axis]);
  const cover = new PageCover(size, sides, (key) => {
    pairs = withRoom(pairs, end + 2);
    pairs[end++] = key;
    pairs[end++] = triangle;
  });
  for (const { positions, indices } of parts) {
    for (let at = 0; at + 2 < indices.length; at += 3, triangle++) {
      for (let i = 0; i < 9; i++) {
        const axis = i % 3;
        const position = positions[3 * indices[at + (i - axis) / 3] + axis];
        cover.corners[i] = (position - middle[axis]) / texel[axis] + size[axis] / 2;
      }
      cover.cover();
      if (end > 2 * MOST_LISTED) return null;
    }
  }
  return pairs.subarray(0, end);
}

/** A counting sort by key. */
function sortIntoPages(grid: CardGrid, entries: number, pairs: Uint32Array): CardPlan {
  const next = new Uint32Array(2 * entries);
  for (let at = 0; at < pairs.length; at += 2) next[pairs[at]]++;
  const tables = new Uint32Array(entries + 1);
  const [keys, starts] = [[] as number[], [0]];
  next.forEach((count, key) => {
    if (count) {
      next[key] = starts[keys.length];
      starts.push(next[key] + count);
      keys.push(key);
    }
    tables[(key >> 1) + 1] = keys.length;
  });
  const triangles = new Uint32Array(pairs.length / 2);
  for (let at = 0; at < pairs.length; at += 2) triangles[next[pairs[at]]++] = pairs[at + 1];
  return { grid, tables, keys: Uint32Array.from(keys), starts: Uint32Array.from(starts), triangles };
}

/** Finds the pages that a mesh needs, and the triangles of each. */
export function planCards(job: CardJob): CardPlan {
  for (let growth = 1; ; growth *= 1.1) {
    const grid = gridOf(job, growth);
    const entries = tableStarts(grid.size)[3];
    if (Math.max(...grid.size) > MOST_TEXELS || entries > ENTRIES_A_PAGE * job.room) continue;
    const pairs = listTriangles(job, grid);
    const plan = pairs && sortIntoPages(grid, entries, pairs);
    if (plan && plan.keys.length <= job.room) return plan;
    // Millions of triangles on top of each other are too many at any size.
    if (entries === 3) return sortIntoPages(grid, entries, new Uint32Array(0));
    growth *= plan ? Math.sqrt(plan.keys.length / job.room) : 2;
  }
}
