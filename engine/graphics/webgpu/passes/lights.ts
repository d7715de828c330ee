import { LazyModule } from '../../../core/lazy-module.ts';
import type { Light } from '../../../world/light.ts';
import type { RendererHost } from '../../backend.ts';
import type { LazyPart } from '../../lazy-parts.ts';
import { LAMP_BYTES } from '../../raster/constants.ts';
import { SceneLights } from '../../raster/lights/scene-lights.ts';
import type { GpuMemory } from '../device/memory.ts';
import type { GpuScene } from '../gpu-scene/gpu-scene.ts';
import type { DrawList } from './draw-list.ts';
import type { GpuLamps } from './lamps.ts';
import { LAMPS } from './lazy-lamps.ts';
import { ShadowAtlas } from './shadow-atlas.ts';
import type { ShadowFilters } from './shadow-filters/shadow-filters.ts';

const FILTERS: LazyPart<typeof ShadowFilters> = {
  purpose: 'soften or tint its shadows',
  code: new LazyModule(async () => (await import('./shadow-filters/shadow-filters.ts')).ShadowFilters),
};

/** Those of the lamps and of their grid, which share a buffer. */
export const lampBindings = (buffer: GPUBuffer): GPUBufferBinding[] =>
  [0, LAMP_BYTES].map((offset) => ({ buffer, offset, size: LAMP_BYTES }));

/** The buffer and the shadow maps of a scene's lights. */
export class Lights extends SceneLights<ShadowAtlas, GpuLamps> {
  readonly lampBuffer: GPUBuffer;
  /** There while a light has a radius, or glass casts a shadow. */
  filters: ShadowFilters | null = null;

  declare protected readonly gpuScene: GpuScene;

  constructor(
    host: RendererHost,
    private readonly memory: GpuMemory,
    gpuScene: GpuScene,
    private readonly drawList: DrawList,
  ) {
    super(host, gpuScene, new ShadowAtlas(memory, gpuScene, drawList));
    this.lampBuffer = memory.buffer('lamps', 2 * LAMP_BYTES, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
  }

  protected createLamps(): GpuLamps | null {
    const { memory } = this;
    const Code = this.codeOf(LAMPS);
    return (
      Code &&
      new Code(
        new ShadowAtlas(memory, this.gpuScene, this.drawList),
        (start, data) => memory.device.queue.writeBuffer(this.lampBuffer, start, data),
        !this.host.without.shadows,
      )
    );
  }

  protected override prepareFilters(lights: Light[]): void {
    const soft = lights.some(({ settings }) => settings.radius);
    const tinted =
      lights.some(({ settings }) => settings.shadows) &&
      [...this.gpuScene.batches.byKey.values()].some((batch) => batch.castsShadows && batch.style.coverage === 'glass');
    const Filters = (soft || tinted) && !this.host.without.shadows && this.codeOf(FILTERS);
    if (!Filters) this.filters?.dispose();
    this.filters = Filters ? (this.filters ?? new Filters(this, this.memory, this.gpuScene, this.drawList)) : null;
    this.filters?.prepare(soft, tinted);
  }
}
