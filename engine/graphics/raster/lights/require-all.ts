import type { ShadowTiles } from './shadow-tiles.ts';

/** Has this frame redraw every tile of an atlas whole, for a map that follows its redraws and is new. */
export function requireAll(atlas: Pick<ShadowTiles, 'tiles' | 'tileSize' | 'require'> & { redraws: unknown[] }): void {
  atlas.redraws.length = 0;
  atlas.tiles.forEach((tile, index) => {
    if (!tile) return;
    tile.stale = [0, 0, atlas.tileSize, atlas.tileSize];
    atlas.require(index, tile.matrix, tile.leastWidth);
  });
}
