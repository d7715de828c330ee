import { ShadowTiles } from '../../raster/lights/shadow-tiles.ts';
import { CachedGroup, createGroup } from '../device/bindings.ts';
import { GrowingBuffer, type GpuMemory } from '../device/memory.ts';
import type { GpuTimer } from '../device/timer.ts';
import type { GpuResources } from '../gpu-scene/batches.ts';
import type { GpuScene } from '../gpu-scene/gpu-scene.ts';
import type { DrawList } from './draw-list.ts';
import { DEPTH_FORMAT } from './formats.ts';
import { shadowPipelines } from './shadow-pipelines.ts';

/** A dynamic offset must be a multiple of 256 bytes. */
const MATRIX_STRIDE = 64;

/** The texture of a grid of shadow maps, and the passes that redraw its stale parts. */
export class ShadowAtlas extends ShadowTiles<GpuResources> {
  texture!: GPUTexture;
  view!: GPUTextureView;

  declare protected readonly drawList: DrawList;
  readonly #matrixBuffer: GrowingBuffer;
  readonly #group = new CachedGroup();

  constructor(
    private readonly memory: GpuMemory,
    gpuScene: GpuScene,
    drawList: DrawList,
  ) {
    super(gpuScene, drawList);
    this.#matrixBuffer = new GrowingBuffer(memory, 'shadow views', GPUBufferUsage.UNIFORM);
    this.reserve(0, 1);
  }

  encode(encoder: GPUCommandEncoder, timer: GpuTimer): void {
    const { redraws } = this;
    if (!redraws.length) return;
    const { device } = this.memory;
    const { tileSize } = this;
    const columns = this.columns;
    const matrixBuffer = this.#matrixBuffer;
    const pipelines = shadowPipelines(device);
    const matrices = new Float32Array(redraws.length * MATRIX_STRIDE);
    redraws.forEach(({ matrix }, i) => matrices.set(matrix, i * MATRIX_STRIDE));
    matrixBuffer.reserve(matrices.byteLength);
    matrixBuffer.write(matrices, 0, matrices.length);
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

  protected allocate(side: number, layers: number): void {
    this.memory.free(this.texture);
    this.texture = this.memory.texture({
      label: 'shadows',
      size: [side, side, layers],
      format: DEPTH_FORMAT,
      usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING,
    });
    this.view = this.texture.createView({ dimension: '2d-array' });
  }
}
