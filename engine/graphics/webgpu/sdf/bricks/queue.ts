import type { Block } from './block.ts';

/** The blocks that are out of date. First come, first served, so that what keeps moving starves nothing. */
export class BlockQueue {
  /** The turn of the last to join. */
  lastTurn = 0;

  private readonly blocks = new Set<Block>();

  get next(): Block | undefined {
    return this.blocks.values().next().value;
  }

  add(block: Block): void {
    if (this.blocks.has(block)) return;
    block.turn = ++this.lastTurn;
    this.blocks.add(block);
  }

  delete(block: Block): void {
    this.blocks.delete(block);
  }
}
