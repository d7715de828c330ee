import { LazyModule } from '../../../core/lazy-module.ts';
import type { Light } from '../../../world/light.ts';
import type { RendererHost } from '../../backend.ts';
import type { LazyPart } from '../../lazy-parts.ts';
import { byKind, type ChosenLights } from '../../lights/chosen-lights.ts';
import type { LightRanking } from '../../lights/ranking.ts';
import type { Viewpoint } from '../../views/viewpoint.ts';
import type { GpuMemory } from '../device/memory.ts';
import { IS_SMALL_DEVICE } from '../device/small-device.ts';
import type { GpuScene } from '../gpu-scene/gpu-scene.ts';
import type { DrawList } from './draw-list.ts';
import { LAMP_BYTES, MAX_LAMPS } from './constants.ts';
import { MAX_SUNS } from './frame.ts';
import type { Lamps } from './lamps/lamps.ts';
import { LAMPS } from './lazy-lamps.ts';
import { ShadowAtlas } from './shadow-atlas.ts';
import type { ShadowFilters } from './shadow-filters/shadow-filters.ts';
import { Suns } from './suns.ts';

/** Pictures up to this many pixels across, and all on a small device, get cascades of half the side, and so a quarter of the memory. */
const SMALL_PICTURE = 700;
const SUN_TILE = 2048;
const LAMP_TILE = IS_SMALL_DEVICE ? 512 : 1024;

const RANKING: LazyPart<typeof LightRanking> = {
  purpose: 'choose among its lights',
  code: new LazyModule(async () => (await import('../../lights/ranking.ts')).LightRanking),
};

const FILTERS: LazyPart<typeof ShadowFilters> = {
  purpose: 'soften or tint its shadows',
  code: new LazyModule(async () => (await import('./shadow-filters/shadow-filters.ts')).ShadowFilters),
};

/** Those of the lamps and of their grid, which share a buffer. */
export const lampBindings = (buffer: GPUBuffer): GPUBufferBinding[] =>
  [0, LAMP_BYTES].map((offset) => ({ buffer, offset, size: LAMP_BYTES }));

/** A scene's lights and their shadow maps, which all its views share. */
export class Lights {
  readonly suns: Suns;
  readonly lampBuffer: GPUBuffer;
  /** Made for the first lamp. */
  lamps: Lamps | null = null;
  /** There while a light has a radius, or glass casts a shadow. */
  filters: ShadowFilters | null = null;

  #ranking: LightRanking | undefined;
  /** The parts that a frame has had to do without. */
  readonly #awaited = new Set<LazyPart<unknown>>();

  constructor(
    private readonly host: RendererHost,
    private readonly memory: GpuMemory,
    private readonly gpuScene: GpuScene,
    private readonly drawList: DrawList,
  ) {
    this.lampBuffer = memory.buffer('lamps', 2 * LAMP_BYTES, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
    this.suns = new Suns(this.#createAtlas());
  }

  /** Those that a frame has room for. Until the code that ranks them has arrived, they are simply the first. */
  choose(shining: readonly Light[], view: Viewpoint): ChosenLights {
    const all = byKind(shining);
    if (all.suns.length <= MAX_SUNS && all.lamps.length <= MAX_LAMPS) return all;
    const { host, gpuScene } = this;
    const Ranking = this.#codeOf(RANKING);
    if (!Ranking) return { suns: all.suns.slice(0, MAX_SUNS), lamps: all.lamps.slice(0, MAX_LAMPS) };
    this.#ranking ??= new Ranking(host.scene, MAX_SUNS, MAX_LAMPS, () => (gpuScene.changed = true));
    return this.#ranking.choose(all, view, gpuScene.origin);
  }

  /** Whether code that the last frames lacked has arrived since the last call. */
  takeArrival(): boolean {
    let arrived = false;
    for (const part of this.#awaited) if (part.code.current) arrived = this.#awaited.delete(part);
    return arrived;
  }

  /**
   * Writes the lights into a view's uniforms, asks for their shadows, and returns those that it has written. With no
   * lights, the shadow maps are freed.
   */
  prepare({ suns, lamps }: ChosenLights, view: Viewpoint, pictureSize: number, uniforms: Float32Array): ChosenLights {
    const { host, gpuScene } = this;
    const LampCode = lamps.length > 0 && this.#codeOf(LAMPS);
    if (LampCode)
      this.lamps ??= new LampCode(
        this.#createAtlas(),
        this.memory.device.queue,
        this.lampBuffer,
        !host.without.shadows,
      );
    this.suns.prepare(
      suns,
      gpuScene,
      view.eye,
      pictureSize > SMALL_PICTURE && !IS_SMALL_DEVICE ? SUN_TILE : SUN_TILE / 2,
      uniforms,
    );
    this.lamps?.prepare(lamps, gpuScene.origin, view, LAMP_TILE, uniforms);
    this.#prepareFilters([...suns, ...lamps]);
    return { suns, lamps: this.lamps ? lamps : [] };
  }

  #prepareFilters(lights: Light[]): void {
    const soft = lights.some(({ settings }) => settings.radius);
    const tinted =
      lights.some(({ settings }) => settings.shadows) &&
      [...this.gpuScene.batches.byKey.values()].some((batch) => batch.castsShadows && batch.style.coverage === 'glass');
    const Filters = (soft || tinted) && !this.host.without.shadows && this.#codeOf(FILTERS);
    if (!Filters) this.filters?.dispose();
    this.filters = Filters ? (this.filters ?? new Filters(this, this.memory, this.gpuScene, this.drawList)) : null;
    this.filters?.prepare(soft, tinted);
  }

  #codeOf<T>(part: LazyPart<T>): T | null {
    if (!part.code.current) this.#awaited.add(part);
    return this.host.lazyParts.get(part);
  }

  #createAtlas(): ShadowAtlas {
    return new ShadowAtlas(this.memory, this.gpuScene, this.drawList);
  }
}
