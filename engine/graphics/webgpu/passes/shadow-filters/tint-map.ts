import { absorptionOf } from '../../../materials/layer-values.ts';
import * as mat4 from '../../../../core/mat4.ts';
import type { Mat4 } from '../../../../core/mat4.ts';
import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3 } from '../../../../core/vec3.ts';
import { createGroup } from '../../device/bindings.ts';
import { GrowingBuffer, type GpuMemory } from '../../device/memory.ts';
import { structLayout } from '../../../raster/struct-layout.ts';
import type { GpuScene } from '../../gpu-scene/gpu-scene.ts';
import type { Draw, DrawList } from '../draw-list.ts';
import type { PassFrame } from '../pass.ts';
import { tintingSide } from './glass.ts';
import type { PlacedAtlas } from './placed-atlas.ts';
import code from './tint-caster.wgsl';
import { TINT_FORMAT, tintPipelines } from './tint-pipelines.ts';

const TINT_DRAW = structLayout<'matrix' | 'light' | 'absorption' | 'side' | 'meshScale' | 'tintTop'>(code, 'TintDraw');
/** A dynamic offset must be a multiple of 256 bytes. */
const STRIDE = 64;

const glassOf = (draws: readonly Draw[]): Draw[] => draws.filter(({ batch }) => batch.style.coverage === 'glass');

/** Where a tile's light is, or for a sun the way to it, and whether the tile shows the scene mirrored. */
function sourceOf(matrix: Mat4): { lamp: Vec3 | null; light: number[]; mirrored: boolean } {
  const row = (i: number): Vec3 => [matrix[i], matrix[i + 4], matrix[i + 8]];
  const isSun = vec3.length(row(3)) === 0;
  const toLight = isSun ? row(2) : vec3.scale([0, 0, 0], row(3), -1);
  const mirrored = vec3.dot(vec3.cross([0, 0, 0], row(0), row(1)), toLight) < 0;
  if (isSun) return { lamp: null, light: [...vec3.normalize(toLight, toLight), 0], mirrored };
  // The lamp is where x, y and w are all 0.
  const inverse = mat4.identity();
  mat4.invertAffine(
    inverse,
    matrix.map((value, i) => (i % 4 === 2 ? matrix[i + 1] : i % 4 === 3 ? Number(i === 15) : value)),
  );
  const lamp = mat4.column([0, 0, 0], inverse, 3);
  return { lamp, light: [...lamp, 1], mirrored };
}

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
      const { lamp, light, mirrored } = sourceOf(matrix);
      const side = tintingSide(batch, this.gpuScene.instances.boxes, lamp);
      const { meshScale = [1, 1, 1] } = batch.material;
      record.set(matrix, TINT_DRAW.matrix);
      record.set(light, TINT_DRAW.light);
      record.set(absorptionOf(batch.material, batch.material.thickness ?? 0), TINT_DRAW.absorption);
      record.set(
        meshScale.map((scale) => scale || 1),
        TINT_DRAW.meshScale,
      );
      record[TINT_DRAW.side] = mirrored === batch.style.mirrored ? side : -side;
      record[TINT_DRAW.tintTop] = tintTop;
    });
    this.#draws.reserve(records.byteLength);
    this.#draws.write(records, 0, records.length);
  }
}
