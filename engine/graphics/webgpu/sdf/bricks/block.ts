import { emptyBox, type Box } from '../../../../core/box.ts';
import type { Vec3 } from '../../../../core/vec3.ts';
import { BLOCK_CELLS, BRICK_SHIFT, Cell } from './layout.ts';
import type { Member } from './members.ts';
import type { BrickPool } from './pool.ts';

const CELLS = BLOCK_CELLS ** 3;

/** A cell's index in a block's arrays, in which x varies fastest and y slowest. */
export const cellIndex = (x: number, y: number, z: number): number => x + BLOCK_CELLS * (z + BLOCK_CELLS * y);

/** What a block needs of the cascade that it lies in. */
export interface BlockWindow {
  readonly voxel: number;
  faceOf(cell: number): number;
  markDue(block: Block): void;
  publish(block: Block): void;
}

/** A cube of cells that some instance reaches, or has just left. */
export class Block {
  /** The instances whose bounds meet the block. */
  readonly members = new Set<Member>();
  readonly entries = new Uint32Array(CELLS);
  /** For each brick, the sum of the marks of the members that it was filled from. */
  readonly marks = new Float64Array(CELLS);
  /** The first and last of the cells that are due to be looked at again. */
  due: Box = emptyBox();
  /** Its place in the queue. */
  turn = 0;

  /** `place` counts blocks from the world's origin. */
  constructor(
    readonly cascade: BlockWindow,
    readonly place: Vec3,
  ) {}

  /** Gives the cell something other than a brick. Returns whether that is a change. */
  put(index: number, entry: number, pool: BrickPool): boolean {
    const old = this.entries[index];
    if (old & Cell.Brick) pool.give(old >>> BRICK_SHIFT);
    this.entries[index] = entry;
    return old !== entry;
  }

  release(pool: BrickPool): void {
    for (let index = 0; index < CELLS; index++) this.put(index, Cell.Empty, pool);
  }
}
