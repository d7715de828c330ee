import { growBox, isEmptyBox, type BoxLike } from '../../../../core/box.ts';
import { clamp } from '../../../../core/scalar.ts';
import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../../core/vec3.ts';
import { Block, type BlockWindow } from './block.ts';
import { CellTable } from './cell-table.ts';
import { BLOCK_CELLS, Cell, CELL_MARGIN, CELL_VOXELS, RIM_CELLS, WINDOW_BLOCKS } from './layout.ts';
import type { Member } from './members.ts';
import type { BrickPool } from './pool.ts';
import type { BlockQueue } from './queue.ts';

/** The lattice is shifted by this many cells, since floors tend to lie at zero and would need two layers of bricks. */
const LATTICE_SHIFT = 0.46;
/** In cells: how far a window's middle may be from where it should be. It is over half a block, against to and fro. */
export const WINDOW_SLACK = 2.75;
const WHOLE_BLOCK = [0, 0, 0, BLOCK_CELLS - 1, BLOCK_CELLS - 1, BLOCK_CELLS - 1];

/** A window of blocks on one lattice. It knows which instances reach each, and queues those that are out of date. */
export class Cascade implements BlockWindow {
  readonly table = new CellTable();
  /** A cell's side, in metres. */
  readonly cell: number;

  /** Its first block, and how many it has along a side. */
  private first: Vec3 = [0, 0, 0];
  private side = 0;
  private blocks: (Block | undefined)[] = [];

  constructor(
    readonly voxel: number,
    private readonly pool: BrickPool,
    private readonly queue: BlockQueue,
  ) {
    this.cell = voxel * CELL_VOXELS;
  }

  /** The window's low corner, in world space. */
  get corner(): number[] {
    return this.first.map((block) => this.faceOf(block * BLOCK_CELLS));
  }

  get bricks(): number {
    return this.blocks.reduce((sum, block) => sum + (block?.entries.filter((at) => at & Cell.Brick).length ?? 0), 0);
  }

  /** The world coordinate at which a cell starts. */
  faceOf(cell: number): number {
    return (cell - LATTICE_SHIFT) * this.cell;
  }

  /** It stops at the scene's edge rather than hang over it. Returns whether it moved. */
  follow(eye: Vec3Like, bounds: BoxLike, side: number, members: Iterable<Member>): boolean {
    const reach = ((side * BLOCK_CELLS) / 2 - RIM_CELLS - WINDOW_SLACK) * this.cell - this.voxel;
    const first = this.first.map((last, axis) => {
      const [low, high] = isEmptyBox(bounds) ? [eye[axis], eye[axis]] : [bounds[axis], bounds[axis + 3]];
      const inset = Math.min(reach, (high - low) / 2);
      const ideal = (clamp(eye[axis], low + inset, high - inset) / this.cell + LATTICE_SHIFT) / BLOCK_CELLS - side / 2;
      return side === this.side && Math.abs(ideal - last) * BLOCK_CELLS < WINDOW_SLACK ? last : Math.round(ideal);
    }) as Vec3;
    if (side === this.side && vec3.equals(first, this.first)) return false;
    this.scroll(first, side, members);
    return true;
  }

  add(member: Member): void {
    this.eachBlock(member, (index, place, cells) => {
      const block = (this.blocks[index] ??= new Block(this, vec3.clone(place)));
      block.members.add(member);
      this.markDue(block, cells);
    });
  }

  remove(member: Member): void {
    this.eachBlock(member, (index, _, cells) => {
      const block = this.blocks[index];
      if (block?.members.delete(member)) this.markDue(block, cells);
    });
  }

  markDue(block: Block, cells: BoxLike = WHOLE_BLOCK): void {
    growBox(block.due, cells);
    this.queue.add(block);
  }

  /** Shows a block's entries to the rays. */
  publish(block: Block): void {
    this.table.write(vec3.subtract([0, 0, 0], block.place, this.first), block.entries);
  }

  dispose(): void {
    for (const block of this.blocks) if (block) this.drop(block);
  }

  private scroll(first: Vec3, side: number, members: Iterable<Member>): void {
    const [old, oldFirst, oldSide] = [this.blocks, this.first, this.side];
    [this.blocks, this.first, this.side] = [new Array<Block | undefined>(WINDOW_BLOCKS ** 3), first, side];
    for (const block of old) {
      if (!block) continue;
      const index = indexIn(first, side, block.place);
      if (index < 0) this.drop(block);
      else this.blocks[index] = block;
    }
    const entered = new Set<Block>();
    for (const member of members) {
      this.eachBlock(member, (index, place) => {
        if (indexIn(oldFirst, oldSide, place) >= 0) return;
        const block = (this.blocks[index] ??= new Block(this, vec3.clone(place)));
        block.members.add(member);
        entered.add(block);
      });
    }
    const middle = first.map((block) => block + (side - 1) / 2);
    for (const block of [...entered].sort((a, b) => vec3.distance(a.place, middle) - vec3.distance(b.place, middle))) {
      block.entries.fill(Cell.Unfilled);
      this.markDue(block);
    }
    this.table.clear();
    for (const block of this.blocks) if (block) this.publish(block);
  }

  private drop(block: Block): void {
    block.release(this.pool);
    this.queue.delete(block);
  }

  /** Those in the window that a member's bounds meet, each with its first and last cells that they meet. */
  private eachBlock({ bounds }: Member, visit: (index: number, place: Vec3, cells: number[]) => void): void {
    const { first, side } = this;
    const margin = CELL_MARGIN * this.voxel;
    for (let axis = 0; axis < 3; axis++) {
      const start = first[axis] * BLOCK_CELLS;
      met[axis] = Math.max(Math.floor((bounds[axis] - margin) / this.cell + LATTICE_SHIFT) - start, 0);
      met[axis + 3] = Math.floor((bounds[axis + 3] + margin) / this.cell + LATTICE_SHIFT) - start;
      met[axis + 3] = Math.min(met[axis + 3], side * BLOCK_CELLS - 1);
      if (met[axis] > met[axis + 3]) return;
    }
    const enter = (axis: number, block: number): boolean => {
      place[axis] = first[axis] + block;
      cells[axis] = Math.max(met[axis] - block * BLOCK_CELLS, 0);
      cells[axis + 3] = Math.min(met[axis + 3] - block * BLOCK_CELLS, BLOCK_CELLS - 1);
      return cells[axis + 3] >= 0;
    };
    for (let y = Math.floor(met[1] / BLOCK_CELLS); enter(1, y); y++)
      for (let z = Math.floor(met[2] / BLOCK_CELLS); enter(2, z); z++)
        for (let x = Math.floor(met[0] / BLOCK_CELLS); enter(0, x); x++)
          visit(indexIn(first, side, place), place, cells);
  }
}

const place: Vec3 = [0, 0, 0];
const [met, cells] = [0, 1].map(() => [...WHOLE_BLOCK]);

/** -1 for a block outside that window. */
function indexIn(first: Vec3Like, side: number, block: Vec3Like): number {
  const [x, y, z] = [block[0] - first[0], block[1] - first[1], block[2] - first[2]];
  return Math.min(x, y, z) < 0 || Math.max(x, y, z) >= side ? -1 : x + side * (z + side * y);
}
