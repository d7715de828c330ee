import type { ShadowAtlas } from '../shadow-atlas.ts';

/** An atlas, and its place in the depth pyramids and in the tint map, which the suns and the lamps share. */
export interface PlacedAtlas {
  readonly atlas: ShadowAtlas;
  readonly columns: number;
  /** How many tiles it has room for. */
  readonly capacity: number;
  readonly firstTile: number;
  /** Its part of the tint map, in texels. That has half the width and height of the atlas's layers, one under another. */
  readonly tintTop: number;
  readonly tintWidth: number;
  readonly tintHeight: number;
}

/** Puts each after the one before. */
export function placeAtlases(atlases: readonly ShadowAtlas[]): PlacedAtlas[] {
  let [firstTile, tintTop] = [0, 0];
  return atlases.map((atlas) => {
    const { width, depthOrArrayLayers } = atlas.texture;
    const height = width * depthOrArrayLayers;
    const columns = width / atlas.tileSize;
    const capacity = (columns * height) / atlas.tileSize;
    const [tintWidth, tintHeight] = [Math.ceil(width / 2), Math.ceil(height / 2)];
    const placed = { atlas, columns, capacity, firstTile, tintTop, tintWidth, tintHeight };
    firstTile += capacity;
    tintTop += tintHeight;
    return placed;
  });
}
