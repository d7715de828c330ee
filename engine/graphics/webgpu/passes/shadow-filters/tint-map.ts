import { createGroup } from '../../device/bindings.ts';
import { GrowingBuffer, type GpuMemory } from '../../device/memory.ts';
import type { GpuScene } from '../../gpu-scene/gpu-scene.ts';
import type { Draw, DrawList } from '../draw-list.ts';
import type { PassFrame } from '../pass.ts';
import { TINT_DRAW, writeTintDraw } from '../../../raster/lights/tint-draw.ts';
import type { PlacedAtlas } from './placed-atlas.ts';
import { TINT_FORMAT, tintPipelines } from './tint-pipelines.ts';

/** A dynamic offset must be a multiple of 256 bytes. */
const STRIDE = 64;

const glassOf = (draws: readonly Draw[]): Draw[] => draws.filter(({ batch }) => batch.style.coverage === 'glass');

/** The colour that glass leaves of the light, for each four texels of the shadow atlases. It is redrawn where they are. */
export class TintMap {
  readonly view: GPUTextureView;
  readonly #texture: GPUTexture;
  readonly #draws: GrowingBuffer;

  constructor(
    private readonly memory: GpuMemory,
    private readonly gpuScene: GpuScene,
    private readonly drawList: DrawList,
    private readonly atlases: readonly PlacedAtlas[],
  ) {
    this.#texture = memory.texture({
      label: 'shadow tints',
      size: [
        Math.max(...atlases.map(({ tintWidth }) => tintWidth)),
        Math.max(...atlases.map(({ tintTop, tintHeight }) => tintTop + tintHeight)),
      ],
      format: TINT_FORMAT,
      usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING,
    });
    this.view = this.#texture.createView();
    this.#draws = new GrowingBuffer(memory, 'shadow tint draws', GPUBufferUsage.UNIFORM);
  }

  /** Follows the atlases' redraws, whose depths it reads. */
  encode({ encoder, timer }: PassFrame): void {
    if (!this.atlases.some(({ atlas }) => atlas.redraws.length)) return;
    this.#upload();
    const { device } = this.memory;
    const pipelines = tintPipelines(device);
    const buffers = [{ buffer: this.#draws.buffer, size: 4 * STRIDE }, { buffer: this.gpuScene.instances.buffer }];
    const pass = encoder.beginRenderPass({
      ...timer.pass('shadows'),
      colorAttachments: [{ view: this.view, loadOp: 'load', storeOp: 'store' }],
    });
    let record = 0;
    for (const { atlas, columns, tintTop } of this.atlases) {
      const { tileSize } = atlas;
      const group = createGroup(device, pipelines.drawLayout, [...buffers, atlas.view]);
      for (const { index, texels, draws } of atlas.redraws) {
        const corner = [(index % columns) * tileSize, Math.floor(index / columns) * tileSize + 2 * tintTop];
        const [left, top, right, bottom] = texels.map((texel, i) => (corner[i % 2] + texel + (i >> 1)) >> 1);
        pass.setViewport(corner[0] / 2, corner[1] / 2, tileSize / 2, tileSize / 2, 0, 1);
        pass.setScissorRect(left, top, right - left, bottom - top);
        pass.setPipeline(pipelines.clear);
        pass.draw(3);
        for (const draw of glassOf(draws)) {
          pass.setBindGroup(0, group, [4 * STRIDE * record++]);
          this.drawList.encode(pass, [draw], pipelines.of);
        }
      }
    }
    pass.end();
  }

  dispose(): void {
    this.memory.free(this.#texture, this.#draws.buffer);
  }

  /** Writes a `TintDraw` for each draw of glass, in the order in which they are drawn. */
  #upload(): void {
    const panes = this.atlases.flatMap(({ atlas, tintTop }) =>
      atlas.redraws.flatMap(({ matrix, draws }) => glassOf(draws).map(({ batch }) => ({ batch, matrix, tintTop }))),
    );
    const records = new Float32Array(panes.length * STRIDE);
    panes.forEach(({ batch, matrix, tintTop }, i) => {
      const record = records.subarray(i * STRIDE);
      writeTintDraw(record, batch, matrix, this.gpuScene.instances.boxes);
      record[TINT_DRAW.tintTop] = tintTop;
    });
    this.#draws.reserve(records.byteLength);
    this.#draws.write(records, 0, records.length);
  }
}
