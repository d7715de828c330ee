import { LazyModule } from '../../../core/lazy-module.ts';
import type { Mat4 } from '../../../core/mat4.ts';
import { CachedGroup, createGroup } from '../device/bindings.ts';
import { GrowingBuffer, withRoom, type GpuMemory } from '../device/memory.ts';
import { IS_SMALL_DEVICE } from '../device/small-device.ts';
import type { GpuTimer } from '../device/timer.ts';
import type { GpuScene } from '../gpu-scene/gpu-scene.ts';
import type { Draw, DrawList } from './draw-list.ts';
import { DEPTH_FORMAT } from './frame.ts';
import { frustumOf, type Rect } from '../../views/frustum.ts';
import { shadowPipelines } from './shadow-pipelines.ts';
import type { Tile } from './stale-parts.ts';

/**
 * A tiled GPU loads and stores all of an attachment to draw any of it, so an atlas is in layers. Four of this side take
 * 64 MB. More lights get smaller tiles.
 */
const LAYER_SIDE = IS_SMALL_DEVICE ? 1024 : 2048;
const LAYERS = 4;
/** A dynamic offset must be a multiple of 256 bytes. */
const MATRIX_STRIDE = 64;

interface Redraw {
  readonly index: number;
  readonly matrix: Mat4;
  /** Left, top, right and bottom within the tile, in texels. */
  readonly texels: number[];
  readonly draws: Draw[];
}

export const staleParts = new LazyModule(() => import('./stale-parts.ts'));

/** Without that code a change redraws the tiles whole, which gives the same picture, so a failure is not told. */
export const fetchStaleParts = (): unknown => staleParts.failures || staleParts.load().catch(() => {});

const frustum = new Float64Array(24);

/** A grid of shadow maps that keep their contents. Only the part of a tile in which a caster changed is redrawn. */
export class ShadowAtlas {
  texture!: GPUTexture;
  view!: GPUTextureView;
  tileSize = 0;
  tiles: (Tile | undefined)[] = [];
  /** What this frame draws. */
  redraws: Redraw[] = [];

  #columns = 1;
  #capacity = -1;
  #matrices = new Float32Array(0);
  readonly #matrixBuffer: GrowingBuffer;
  readonly #group = new CachedGroup();

  constructor(
    private readonly memory: GpuMemory,
    private readonly gpuScene: GpuScene,
    private readonly drawList: DrawList,
  ) {
    this.#matrixBuffer = new GrowingBuffer(memory, 'shadow views', GPUBufferUsage.UNIFORM);
    this.reserve(0, 1);
  }

  /** The `Atlas` of frame.wgsl. */
  get uniforms(): number[] {
    return [1 / this.texture.width, 1 / this.texture.height, this.tileSize, this.#columns];
  }

  /** Starts a frame with room for `count` tiles, and notes which of their parts have gone stale. */
  reserve(count: number, largestTile: number): void {
    this.redraws = [];
    // Some slack stays, so that a light which comes and goes does not cost every other its shadow.
    const fits = count <= this.#capacity && (count * 4 >= this.#capacity || !this.#capacity);
    const fewest = count * largestTile > LAYERS * LAYER_SIDE ? Math.ceil(Math.sqrt(count / LAYERS)) : 1;
    const columns = fits ? this.#columns : fewest;
    const tileSize = count ? Math.min(largestTile, Math.floor(LAYER_SIDE / columns)) : 1;
    if (fits && tileSize === this.tileSize) return this.#markStale();

    const layers = Math.ceil(count / columns ** 2);
    this.#columns = columns;
    this.tileSize = tileSize;
    this.#capacity = layers * columns ** 2;
    this.tiles = [];
    this.memory.free(this.texture);
    this.texture = this.memory.texture({
      label: 'shadows',
      size: [columns * tileSize, columns * tileSize, layers || 1],
      format: DEPTH_FORMAT,
      usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING,
    });
    this.view = this.texture.createView({ dimension: '2d-array' });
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
    this.#matrices = withRoom(this.#matrices, (this.redraws.length + 1) * MATRIX_STRIDE);
    this.#matrices.set(matrix, this.redraws.length * MATRIX_STRIDE);
    this.redraws.push({ index, matrix, texels: [left, tileSize - top, right, tileSize - bottom], draws });
  }

  encode(encoder: GPUCommandEncoder, timer: GpuTimer): void {
    const { redraws } = this;
    if (!redraws.length) return;
    const { device } = this.memory;
    const { tileSize } = this;
    const columns = this.#columns;
    const matrixBuffer = this.#matrixBuffer;
    const pipelines = shadowPipelines(device);
    matrixBuffer.reserve(redraws.length * MATRIX_STRIDE * 4);
    matrixBuffer.write(this.#matrices, 0, redraws.length * MATRIX_STRIDE);
    const buffers = [matrixBuffer.buffer, this.gpuScene.instances.buffer];
    const group = this.#group.get(buffers, () =>
      createGroup(device, pipelines.viewLayout, [{ buffer: buffers[0], size: 64 }, { buffer: buffers[1] }]),
    );

    for (let layer = 0; layer < this.texture.depthOrArrayLayers; layer++) {
      let pass: GPURenderPassEncoder | undefined;
      redraws.forEach(({ index, texels: [left, top, right, bottom], draws }, i) => {
        const [x, y] = [index % columns, Math.floor(index / columns) - layer * columns].map(
          (tiles) => tiles * tileSize,
        );
        if (y < 0 || y >= columns * tileSize) return;
        pass ??= encoder.beginRenderPass({
          ...timer.pass('shadows'),
          colorAttachments: [],
          depthStencilAttachment: {
            view: this.texture.createView({ dimension: '2d', baseArrayLayer: layer }),
            depthLoadOp: 'load',
            depthStoreOp: 'store',
          },
        });
        pass.setViewport(x, y, tileSize, tileSize, 0, 1);
        pass.setScissorRect(x + left, y + top, right - left, bottom - top);
        pass.setPipeline(pipelines.clear);
        pass.draw(3);
        pass.setBindGroup(0, group, [i * MATRIX_STRIDE * 4]);
        this.drawList.encode(pass, draws, pipelines.of);
      });
      pass?.end();
    }
  }

  #markStale(): void {
    const { disturbed } = this.gpuScene;
    if (!disturbed.length || !this.tiles.length) return;
    if (staleParts.current) return staleParts.current.markStale(this.tiles, disturbed, this.tileSize);
    this.tiles = [];
    fetchStaleParts();
  }
}
