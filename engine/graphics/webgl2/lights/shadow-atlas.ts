import { ShadowTiles } from '../../raster/lights/shadow-tiles.ts';
import { ALPHA_MODES } from '../../raster/scene/alpha.ts';
import type { Device } from '../device/device.ts';
import { GlBuffer, GlTexture, type Memory } from '../device/resources.ts';
import type { DrawList, Step } from '../scene/draw-list.ts';
import type { Batch, GlResources, GlScene } from '../scene/types.ts';

/** The texture of a grid of shadow maps, and the draws that renew its stale parts. Both sides of a surface cast. */
export class ShadowAtlas extends ShadowTiles<GlResources> {
  texture!: GlTexture;
  /** Draws whatever follows its redraws. The scissor test is on. */
  redrawn: (() => void) | undefined;

  declare protected readonly drawList: DrawList;
  readonly #matrix: GlBuffer;

  constructor(
    private readonly device: Device,
    private readonly memory: Memory,
    scene: GlScene,
    drawList: DrawList,
  ) {
    super(scene, drawList);
    this.#matrix = memory.own(new GlBuffer(device.gl));
    this.reserve(0, 1);
  }

  /** A tile's first texel, and its layer. */
  placeOf(index: number): [x: number, y: number, layer: number] {
    const { columns, tileSize } = this;
    const row = Math.floor(index / columns);
    return [(index % columns) * tileSize, (row % columns) * tileSize, Math.floor(row / columns)];
  }

  redraw(): void {
    const { device, tileSize } = this;
    const { gl } = device;
    gl.enable(gl.SCISSOR_TEST);
    for (const { index, matrix, texels, draws } of this.redraws) {
      const [left, top, right, bottom] = texels;
      const [x, y, layer] = this.placeOf(index);
      this.texture.drawTo(0, [layer]);
      gl.viewport(x, y, tileSize, tileSize);
      gl.scissor(x + left, y + top, right - left, bottom - top);
      gl.depthMask(true);
      gl.clearBufferfv(gl.DEPTH, 0, [0]);
      this.drawList.draw(draws, this.#stepsOf, { lightMatrix: this.#matrix.fill(Float32Array.from(matrix)) });
    }
    this.redrawn?.();
    gl.disable(gl.SCISSOR_TEST);
  }

  protected allocate(side: number, layers: number): void {
    const { gl } = this.device;
    this.memory.free(this.texture);
    this.texture = this.memory
      .own(new GlTexture(gl, gl.DEPTH_COMPONENT32F, side, side, { layers }))
      .set(gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
      .set(gl.TEXTURE_COMPARE_FUNC, gl.GEQUAL);
  }

  readonly #stepsOf = ({ style, partial, maps }: Batch): Step[] => {
    const { device } = this;
    // Glass is drawn into the tint map.
    if (style.coverage === 'glass') return [];
    const program = device.program(
      partial
        ? {
            parts: [partial.casterCode, ...maps.casterParts],
            vertex: style.details ? 'detailed' : 'plain',
            fragment: maps.isCutOut ? 'cutOutShadow' : 'stipple',
            constants: { ...maps.constants, ALPHA_MODE: ALPHA_MODES[style.alphaMode] },
          }
        : { vertex: 'solid' },
    );
    return [{ program, depth: device.gl.GREATER, writesDepth: true }];
  };
}
