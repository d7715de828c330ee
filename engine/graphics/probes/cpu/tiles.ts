// A probe's light as square tiles whose outer texels lie on the edges of its map, so that a sampler can filter them.
import { RADIANCE_SIDE } from '../probe-set.ts';
import { vector } from './color.ts';
import { MAP_LENGTH, MAP_SIDE } from './job.ts';
import { mapDirection, wrappedTexel } from './octahedral.ts';

export const TILE_TEXELS = RADIANCE_SIDE * RADIANCE_SIDE;

/** Where each texel of a tile looks. */
export const TILE_DIRECTIONS = Array.from({ length: TILE_TEXELS }, (_, texel) => {
  const direction = vector();
  mapDirection(direction, (texel % RADIANCE_SIDE) / MAP_SIDE, Math.floor(texel / RADIANCE_SIDE) / MAP_SIDE);
  return direction;
});

/** The four texels of a map that meet at each texel of a tile, as places in the map's numbers. */
const AROUND = new Uint8Array(4 * TILE_TEXELS).map((_, i) => {
  const [column, row] = [(i >> 2) % RADIANCE_SIDE, Math.floor(i / 4 / RADIANCE_SIDE)];
  return 4 * wrappedTexel(column - (i & 1), row - ((i >> 1) & 1), MAP_SIDE);
});

/** One channel of a probe's map at a texel of a tile. */
export function radianceAt(maps: Float32Array, slot: number, texel: number, channel: number): number {
  const first = slot * MAP_LENGTH + channel;
  const at = 4 * texel;
  return (
    (maps[first + AROUND[at]] +
      maps[first + AROUND[at + 1]] +
      maps[first + AROUND[at + 2]] +
      maps[first + AROUND[at + 3]]) /
    4
  );
}
