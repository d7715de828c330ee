import type { Box } from '../../../../../core/box.ts';
import type { Vec3 } from '../../../../../core/vec3.ts';
import { cutWithin, indicesOf, type Levels } from '../../../../../lod/hierarchy.ts';
import { withRoom } from '../../../../../core/with-room.ts';
import { BAND, BORDER, BRICK_WORDS, bricksAcross, CELLS_AT, LEVELS_AT, PATCH_WORDS } from './layout.ts';
import { eachOccupied, emptyOccupancy, occupy, type Occupancy } from './occupancy.ts';
import { TriangleCover } from './triangle-cover.ts';
import { inCells, thinned, type Triangles } from './triangles.ts';

/** The planner chooses among a part's levels, since only it knows how far the cells must grow. */
export type SdfPart = Triangles | (Levels & Pick<Triangles, 'positions'>);

export interface SdfJob {
  readonly parts: readonly SdfPart[];
  readonly box: Readonly<Box>;
  /** The size of cell that is wanted, in the mesh's units. */
  readonly cell: Readonly<Vec3>;
  /** The most words that the SDF may take. Its cells grow until it fits. */
  readonly room: number;
}

export interface SdfPlan {
  /** How many times larger its cells are than was wanted. */
  readonly growth: number;
  readonly cells: Vec3;
  /** There is one for each level, and none if the mesh has no area. */
  readonly occupancy: Occupancy[];
  /** All the words that come before the bricks. */
  readonly tables: Uint32Array<ArrayBuffer>;
  /** The length of the whole SDF, bricks included. */
  readonly words: number;
  readonly patches: Uint32Array<ArrayBuffer>;
  /** How many triangles its finest level is made from. */
  readonly triangles: number;
}

/** With more cells than this along an axis, 32-bit positions are too rough. */
const MOST_CELLS = 2 ** 14;
const MOST_PATCHES = 2 ** 20;
/** A cut may move the surface by this share of a cell. */
const CUT_ERROR = 1 / 32;
/** In a level's cells: how alike two triangles must be for one to stand for both. */
const GRAIN = 0.25;
/** A patch's samples along an axis, and in all. Threads that run together wait for the largest. */
const PATCH_SIDE = 8;
const PATCH_SAMPLES = 150;

const volumeOf = ([x, y, z]: readonly number[]): number => x * y * z;

const cutOf = (part: SdfPart, error: number): Triangles =>
  'cuts' in part ? { positions: part.positions, indices: indicesOf(part, cutWithin(part, error)) } : part;

function occupancyOf(meshes: readonly Triangles[], cells: Vec3): Occupancy[] {
  const levels = [emptyOccupancy(cells, 0)];
  // The lattice is of the cells' middles.
  const cover = new TriangleCover(0.501, 1, 1, (x, y, z) => {
    if (Math.min(x, y, z, cells[0] - x, cells[1] - y, cells[2] - z) >= 0) occupy(levels[0], x, y, z);
  });
  for (const { positions, indices } of meshes) {
    for (let at = 0; at < indices.length; at += 3) cover.cover(positions, indices, at, 1, -0.5);
  }
  // The last level has the whole mesh in one cell.
  for (let level = 1; Math.max(...cells) >> (level - 1); level++) {
    const coarse = emptyOccupancy(cells, level);
    eachOccupied(levels[level - 1], (x, y, z) => occupy(coarse, x >> 1, y >> 1, z >> 1));
    levels.push(coarse);
  }
  return levels;
}

/** Gives a brick to every sample within two cells of an occupied one. */
function tablesOf(occupancy: readonly Occupancy[], cells: Vec3): Pick<SdfPlan, 'tables' | 'words'> {
  let start = LEVELS_AT + occupancy.length;
  let words = occupancy.reduce((sum, _, level) => sum + volumeOf(bricksAcross(cells, level)), start);
  const tables = new Uint32Array(words);
  tables.set(cells, CELLS_AT);
  occupancy.forEach((occupied, level) => {
    const [width, height, depth] = bricksAcross(cells, level);
    tables[LEVELS_AT + level] = start;
    eachOccupied(occupied, (x, y, z) => {
      for (let k = (z + BORDER - 1) >> 2; k <= (z + BORDER + 2) >> 2; k++) {
        for (let j = (y + BORDER - 1) >> 2; j <= (y + BORDER + 2) >> 2; j++) {
          for (let i = (x + BORDER - 1) >> 2; i <= (x + BORDER + 2) >> 2; i++) {
            tables[start + (k * height + j) * width + i] ||= (words += BRICK_WORDS) - BRICK_WORDS;
          }
        }
      }
    });
    start += width * height * depth;
  });
  return { tables, words };
}

/** Null if there would be too many. */
function patchesOf(triangles: Triangles, levels: number): Uint32Array<ArrayBuffer> | null {
  let words = new Uint32Array(256 * PATCH_WORDS);
  let floats = new Float32Array(words.buffer);
  let [end, level] = [0, 0];
  const cover = new TriangleCover(BAND, PATCH_SIDE, PATCH_SAMPLES, (x, y, z, width, height, depth) => {
    if (end === words.length) floats = new Float32Array((words = withRoom(words, end + 1)).buffer);
    for (let i = 0; i < 9; i++) floats[end + i + Math.floor(i / 3)] = cover.corners[i];
    words[end + 3] = x | (y << 16);
    words[end + 7] = z | (width << 16) | (height << 20) | (depth << 24) | (level << 28);
    end += PATCH_WORDS;
  });
  for (; level < levels; level++) {
    const { positions, indices } = (triangles = thinned(triangles, GRAIN * 2 ** level));
    for (let at = 0; at < indices.length; at += 3) {
      cover.cover(positions, indices, at, 2 ** -level, BORDER);
      if (end > MOST_PATCHES * PATCH_WORDS) return null;
    }
  }
  return words.subarray(0, end);
}

/** Lays out a mesh's SDF, and cuts the work of filling it into patches. */
export function planSdf({ parts, box, cell, room }: SdfJob): SdfPlan {
  const full = parts.map((part) => cutOf(part, -Infinity));
  const wanted = cell.map((size, axis) => (box[axis + 3] - box[axis]) / size);
  for (let growth = Math.max(1, Math.max(...wanted) / MOST_CELLS); ; growth *= 1.1) {
    const cells = wanted.map((count) => Math.floor(count / growth)) as Vec3;
    if (volumeOf(bricksAcross(cells, 0)) > room / 4) continue;
    const grown = cell.map((size) => size * growth);
    const whole = inCells(full, box, grown);
    // Overlapping faces share their samples, so the area only bounds the time that a closer look may take.
    let excess = whole.area / room;
    if (excess <= 1) {
      const cuts = parts.map((part) => cutOf(part, CUT_ERROR * Math.min(...grown)));
      const proxy = parts.some((part) => 'cuts' in part) ? inCells(cuts, box, grown) : whole;
      const occupancy = whole.area ? occupancyOf([...new Set([whole, proxy])], cells) : [];
      const { tables, words } = tablesOf(occupancy, cells);
      const patches = words <= room && patchesOf(proxy, occupancy.length);
      if (patches) return { growth, cells, occupancy, tables, words, patches, triangles: proxy.indices.length / 3 };
      excess = words > room ? words / room : 2;
    }
    growth *= Math.sqrt(excess);
  }
}
