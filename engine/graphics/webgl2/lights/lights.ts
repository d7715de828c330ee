import { LazyModule } from '../../../core/lazy-module.ts';
import type { RendererHost } from '../../backend.ts';
import type { LazyPart } from '../../lazy-parts.ts';
import { SceneLights } from '../../raster/lights/scene-lights.ts';
import type { Device } from '../device/device.ts';
import type { Memory } from '../device/resources.ts';
import type { DrawList } from '../scene/draw-list.ts';
import type { GlScene } from '../scene/types.ts';
import type { GlLamps } from './lamps.ts';
import { ShadowAtlas } from './shadow-atlas.ts';

export const LAMPS: LazyPart<typeof GlLamps> = {
  purpose: 'draw its point and spot lights',
  code: new LazyModule(async () => (await import('./lamps.ts')).GlLamps),
};

export class Lights extends SceneLights<ShadowAtlas, GlLamps> {
  readonly #createAtlas: () => ShadowAtlas;

  constructor(
    host: RendererHost,
    private readonly device: Device,
    private readonly memory: Memory,
    scene: GlScene,
    drawList: DrawList,
  ) {
    const createAtlas = (): ShadowAtlas => new ShadowAtlas(device, memory, scene, drawList);
    super(host, scene, createAtlas());
    this.#createAtlas = createAtlas;
  }

  protected createLamps(): GlLamps | null {
    const Code = this.codeOf(LAMPS);
    return Code && new Code(this.device.gl, this.memory, this.#createAtlas(), !this.host.without.shadows);
  }
}
