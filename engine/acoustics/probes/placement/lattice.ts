import type { Box, BoxLike } from '../../../core/box.ts';
import type { Vec3 } from '../../../core/vec3.ts';

/** A tile has this many cells along each edge. */
export const TILE = 16;
/** In metres. A chain of cells of this size fits through 0.6 m at any angle. */
export const FINEST_CELL = 0.4;
/** The origin is off round numbers, where walls meet, and low enough that a storey at zero is in one layer of tiles. */
export const ORIGIN: Readonly<Vec3> = [-1.3137, -1.8709, -1.2871];

/** Space cut into cubic tiles, each of cubic cells. It is fixed to the world, whatever stands there. */
export class Lattice {
  readonly tileSize: number;

  constructor(readonly cell: number) {
    this.tileSize = cell * TILE;
  }

  /** The first and last tiles that a box touches, on each axis. */
  span(box: BoxLike): Box {
    return Array.from(box, (value, i) => Math.floor((value - ORIGIN[i % 3]) / this.tileSize)) as Box;
  }

  boxOf(tile: Readonly<Vec3>): Box {
    return [0, 1, 2, 3, 4, 5].map((i) => ORIGIN[i % 3] + (tile[i % 3] + (i < 3 ? 0 : 1)) * this.tileSize) as Box;
  }
}

export const countIn = (span: BoxLike): number =>
  Math.max(0, span[3] - span[0] + 1) * Math.max(0, span[4] - span[1] + 1) * Math.max(0, span[5] - span[2] + 1);

export function forEachIn(span: BoxLike, visit: (index: Vec3) => void): void {
  if (!countIn(span)) return;
  for (let x = span[0]; x <= span[3]; x++) {
    for (let y = span[1]; y <= span[4]; y++) for (let z = span[2]; z <= span[5]; z++) visit([x, y, z]);
  }
}
