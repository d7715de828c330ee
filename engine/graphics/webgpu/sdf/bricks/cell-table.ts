import type { Vec3Like } from '../../../../core/vec3.ts';
import { cellIndex } from './block.ts';
import { BLOCK_CELLS, Cell, WINDOW_BLOCKS, WINDOW_CELLS } from './layout.ts';

export const TABLE_LENGTH = WINDOW_CELLS ** 3;

const BLOCKS = WINDOW_BLOCKS ** 3;
/** The widest cube that is skipped at once has this many blocks a side. */
const WIDEST_SKIP = 4;
const blockIndex = (x: number, y: number, z: number): number => x + WINDOW_BLOCKS * (z + WINDOW_BLOCKS * y);
const PAIRED = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => cellIndex(corner & 1, corner >> 2, (corner >> 1) & 1));

/**
 * A window's cells as rays read them. In a cell without a brick, the low bits are one less than the side of the aligned
 * cube around it whose cells are all alike.
 */
export class CellTable {
  private readonly words = new Uint32Array(TABLE_LENGTH);
  private readonly occupied = new Uint8Array(BLOCKS);
  /** What each empty block's cells hold, or 0 if they are yet to be written. */
  private readonly skips = new Uint8Array(BLOCKS);
  private skipsStale = true;
  private from = 0;
  private to = 0;

  clear(): void {
    this.occupied.fill(0);
    this.skips.fill(0);
    this.skipsStale = true;
  }

  /** `place` counts blocks from the window's corner. */
  write(place: Vec3Like, entries: Uint32Array): void {
    const index = blockIndex(place[0], place[1], place[2]);
    const occupied = Number(entries.some(Boolean));
    this.skipsStale ||= occupied !== this.occupied[index];
    this.occupied[index] = occupied;
    if (!occupied) return;
    this.skips[index] = 0;
    this.eachCell(place[0], place[1], place[2], (x, y, z) => {
      const entry = entries[cellIndex(x, y, z)];
      const pair = cellIndex(x & 2, y & 2, z & 2);
      return entry & Cell.Brick ? entry : entry + Number(PAIRED.every((offset) => entries[pair + offset] === entry));
    });
  }

  /** Sends what has changed. `offset` is in words. */
  upload(queue: GPUQueue, buffer: GPUBuffer, offset: number): void {
    if (this.skipsStale) this.writeSkips(0, 0, 0, 2 ** Math.ceil(Math.log2(WINDOW_BLOCKS)), 0);
    this.skipsStale = false;
    const { words, from, to } = this;
    if (to > from) queue.writeBuffer(buffer, 4 * (offset + from), words, from, to - from);
    [this.from, this.to] = [TABLE_LENGTH, 0];
  }

  private writeSkips(x: number, y: number, z: number, side: number, skip: number): void {
    if (Math.max(x, y, z) >= WINDOW_BLOCKS) return;
    if (!skip && side <= WIDEST_SKIP && this.isEmpty(x, y, z, side)) skip = side * BLOCK_CELLS - 1;
    if (side > 1) {
      const half = side / 2;
      for (let i = 0; i < 8; i++)
        this.writeSkips(x + (i & 1) * half, y + ((i >> 1) & 1) * half, z + (i >> 2) * half, half, skip);
    } else if (skip && skip !== this.skips[blockIndex(x, y, z)]) {
      this.skips[blockIndex(x, y, z)] = skip;
      this.eachCell(x, y, z, () => skip);
    }
  }

  private isEmpty(x: number, y: number, z: number, side: number): boolean {
    for (let j = y; j < Math.min(y + side, WINDOW_BLOCKS); j++)
      for (let k = z; k < Math.min(z + side, WINDOW_BLOCKS); k++)
        for (let i = x; i < Math.min(x + side, WINDOW_BLOCKS); i++)
          if (this.occupied[blockIndex(i, j, k)]) return false;
    return true;
  }

  private eachCell(x: number, y: number, z: number, valueAt: (x: number, y: number, z: number) => number): void {
    const first = BLOCK_CELLS * (x + WINDOW_CELLS * (z + WINDOW_CELLS * y));
    let at = first;
    for (let j = 0; j < BLOCK_CELLS; j++) {
      for (let k = 0; k < BLOCK_CELLS; k++) {
        at = first + WINDOW_CELLS * (k + WINDOW_CELLS * j);
        for (let i = 0; i < BLOCK_CELLS; i++) this.words[at++] = valueAt(i, j, k);
      }
    }
    this.from = Math.min(this.from, first);
    this.to = Math.max(this.to, at);
  }
}
