// Which parts of shadow maps a change has outdated. A scene in which nothing moves never fetches this.
import type { Mat4 } from '../../../core/mat4.ts';
import { coverBox } from '../../views/cover-box.ts';
import { frustumOf, touchesBox, type Rect } from '../../views/frustum.ts';

/** One shadow map of an atlas. */
export interface Tile {
  readonly matrix: Mat4;
  readonly leastWidth?: number;
  /** The part whose casters changed since it was drawn: left, bottom, right and top, in texels. */
  stale?: number[];
}

const frustum = new Float64Array(24);

/** Grows each tile's stale part to take in the boxes that it shows, by whole texels and one to spare. */
export function markStale(tiles: readonly (Tile | undefined)[], boxes: readonly number[], tileSize: number): void {
  const half = tileSize / 2;
  for (const tile of tiles) {
    if (!tile) continue;
    frustumOf(frustum, tile.matrix);
    let part: Rect | undefined;
    for (let at = 0; at < boxes.length; at += 6) {
      if (!touchesBox(frustum, boxes, at)) continue;
      coverBox((part ??= [1, 1, -1, -1]), tile.matrix, boxes, at);
      if (part[2] - part[0] + part[3] - part[1] === 4) break;
    }
    if (!part) continue;
    const before = tile.stale ?? [tileSize, tileSize, 0, 0];
    tile.stale = part.map((edge, i) =>
      i < 2
        ? Math.max(Math.min(Math.floor((edge + 1) * half) - 1, before[i]), 0)
        : Math.min(Math.max(Math.ceil((edge + 1) * half) + 1, before[i]), tileSize),
    );
  }
}
