import { boxCenter, boxRadius, emptyBox, type Box } from '../../../../core/box.ts';
import { boxesMeet } from '../../../../core/box-queries.ts';
import type { InstanceSdfs } from '../instances/instance-sdfs.ts';
import { cellIndex, type Block } from './block.ts';
import type { FillPass } from './fill-pass.ts';
import { BLOCK_CELLS, BRICK_SHIFT, Cell, CELL_MARGIN } from './layout.ts';
import type { Member } from './members.ts';
import type { BrickPool } from './pool.ts';

/** A brick is filled from no more than these, the largest. */
const MOST_MEMBERS = 256;

/** Finds what a block's cells hold, by halving it, and has the bricks filled whose members have changed. */
export class Survey {
  /** Members tried against a box, so far. */
  tests = 0;
  /** Whether a cell has changed, and whether one has gone without the brick that it needs. For the caller to clear. */
  changed = false;
  starved = false;

  private readonly box: Box = emptyBox();

  constructor(
    private readonly sdfs: InstanceSdfs,
    private readonly pool: BrickPool,
    private readonly fill: FillPass,
  ) {}

  run(block: Block): void {
    this.visit(block, 0, 0, 0, BLOCK_CELLS, [...block.members], null);
    block.due = emptyBox();
    block.cascade.publish(block);
  }

  /** `around` is a solid that the whole cube lies in: one that casts shadows, if there is such a one. */
  private visit(block: Block, x: number, y: number, z: number, side: number, members: Member[], around: Member | null) {
    const { due, cascade, place } = block;
    if (x > due[3] || y > due[4] || z > due[5] || x + side <= due[0] || y + side <= due[1] || z + side <= due[2])
      return;
    const { box, sdfs } = this;
    const margin = CELL_MARGIN * cascade.voxel;
    for (let axis = 0; axis < 3; axis++) {
      const first = place[axis] * BLOCK_CELLS + (axis ? (axis > 1 ? z : y) : x);
      box[axis] = cascade.faceOf(first) - margin;
      box[axis + 3] = cascade.faceOf(first + side) + margin;
    }
    this.tests += members.length;
    let touching: Member[] = [];
    for (const member of members) {
      if (!boxesMeet(member.bounds, box)) continue;
      if (sdfs.touches(member.slot, box)) touching.push(member);
      else if (!around?.casts && sdfs.contains(member.slot, boxCenter(box))) around = member;
    }
    // Inside a solid, only shadow rays can meet anything, and only if that solid lets them in.
    if (around) touching = around.casts ? [] : touching.filter(({ casts }) => casts);
    if (side > 1) {
      const half = side / 2;
      for (let i = 0; i < 8; i++)
        this.visit(block, x + (i & 1) * half, y + (i >> 2) * half, z + ((i >> 1) & 1) * half, half, touching, around);
    } else if (touching.length) this.fillBrick(block, cellIndex(x, y, z), touching, around);
    else this.put(block, cellIndex(x, y, z), around ? Cell.Solid | (around.casts ? Cell.Casts : 0) : Cell.Empty);
  }

  /** Gives a brick to the cell that `this.box` is around, and queues its filling if its members have changed. */
  private fillBrick(block: Block, index: number, members: Member[], around: Member | null): void {
    if (members.length > MOST_MEMBERS)
      members.sort((a, b) => boxRadius(b.bounds) - boxRadius(a.bounds)).length = MOST_MEMBERS;
    if (around) members.push(around);
    const marks = members.reduce((sum, { mark }) => sum + mark, 0);
    const old = block.entries[index];
    if (old & Cell.Brick && block.marks[index] === marks) return;
    const brick = old & Cell.Brick ? old >>> BRICK_SHIFT : this.pool.take();
    if (brick < 0) {
      this.starved = true;
      return this.put(block, index, Cell.Unfilled);
    }
    block.entries[index] = Cell.Brick | (brick << BRICK_SHIFT);
    block.marks[index] = marks;
    const { voxel } = block.cascade;
    const corner = this.box.slice(0, 3).map((low) => low + CELL_MARGIN * voxel);
    this.fill.add(brick, corner, voxel, members);
    this.changed = true;
  }

  private put(block: Block, index: number, entry: number): void {
    if (block.put(index, entry, this.pool)) this.changed = true;
  }
}
