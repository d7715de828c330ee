import { LazyModule } from '../../../core/lazy-module.ts';
import type { Mat4 } from '../../../core/mat4.ts';
import { frustumOf, type Rect } from '../../views/frustum.ts';
import type { Draw } from '../scene/batches.ts';
import type { CulledList } from '../scene/culled-list.ts';
import type { RasterScene } from '../scene/raster-scene.ts';
import type { Resources } from '../scene/resources.ts';
import { IS_SMALL_DEVICE } from '../small-device.ts';
import type { Tile } from './stale-parts.ts';

/**
 * A tiled GPU loads and stores all of an attachment to draw any of it, so an atlas is in layers. Four of this side take
 * 64 MB. More lights get smaller tiles.
 */
const LAYER_SIDE = IS_SMALL_DEVICE ? 1024 : 2048;
const LAYERS = 4;

interface Redraw<R extends Resources> {
  readonly index: number;
  readonly matrix: Mat4;
  /** Left, top, right and bottom within the tile, in texels. */
  readonly texels: number[];
  readonly draws: Draw<R>[];
}

export const staleParts = new LazyModule(() => import('../../raster/lights/stale-parts.ts'));

/** Without that code a change redraws the tiles whole, which gives the same picture, so a failure is not told. */
export const fetchStaleParts = (): unknown => staleParts.failures || staleParts.load().catch(() => {});

const frustum = new Float64Array(24);

/** What lights ask of an atlas. */
export type Tiles = Pick<ShadowTiles, 'reserve' | 'require' | 'tileSize' | 'uniforms'>;

/** A grid of shadow maps that keep their contents. Only the part of a tile in which a caster changed is redrawn. */
export abstract class ShadowTiles<R extends Resources = Resources> {
  tileSize = 0;
  tiles: (Tile | undefined)[] = [];
  /** What this frame draws. */
  redraws: Redraw<R>[] = [];

  protected columns = 1;
  #capacity = -1;

  constructor(
    protected readonly gpuScene: RasterScene<R>,
    protected readonly drawList: CulledList<R>,
  ) {}

  /** The `Atlas` of frame.wgsl. */
  get uniforms(): number[] {
    const texel = 1 / (this.columns * this.tileSize);
    return [texel, texel, this.tileSize, this.columns];
  }

  /** Starts a frame with room for `count` tiles, and notes which of their parts have gone stale. */
  reserve(count: number, largestTile: number): void {
    this.redraws = [];
    // Some slack stays, so that a light which comes and goes does not cost every other its shadow.
    const fits = count <= this.#capacity && (count * 4 >= this.#capacity || !this.#capacity);
    const fewest = count * largestTile > LAYERS * LAYER_SIDE ? Math.ceil(Math.sqrt(count / LAYERS)) : 1;
    const columns = fits ? this.columns : fewest;
    const tileSize = count ? Math.min(largestTile, Math.floor(LAYER_SIDE / columns)) : 1;
    if (fits && tileSize === this.tileSize) return this.#markStale();

    const layers = Math.ceil(count / columns ** 2);
    this.columns = columns;
    this.tileSize = tileSize;
    this.#capacity = layers * columns ** 2;
    this.tiles = [];
    this.allocate(columns * tileSize, layers || 1);
  }

  /** Has a tile show the casters as `matrix` sees them, by the time that this frame is shaded. See `casters` for `leastWidth`. */
  require(index: number, matrix: Mat4, leastWidth?: number): void {
    const tile = this.tiles[index];
    const { tileSize } = this;
    const isSame = tile?.matrix === matrix || tile?.matrix.every((value, i) => value === matrix[i]);
    const stale = isSame ? tile?.stale : [0, 0, tileSize, tileSize];
    if (!stale) return;
    this.tiles[index] = { matrix, leastWidth };

    const [left, bottom, right, top] = stale;
    const cleared = stale.map((texel) => (2 * texel) / tileSize - 1) as Rect;
    const draws = this.drawList.casters(frustumOf(frustum, matrix, cleared), [matrix, tileSize], leastWidth);
    this.redraws.push({ index, matrix, texels: [left, tileSize - top, right, tileSize - bottom], draws });
  }

  /** Replaces its texture. */
  protected abstract allocate(side: number, layers: number): void;

  #markStale(): void {
    const { disturbed } = this.gpuScene;
    if (!disturbed.length || !this.tiles.length) return;
    if (staleParts.current) return staleParts.current.markStale(this.tiles, disturbed, this.tileSize);
    this.tiles = [];
    fetchStaleParts();
  }
}
