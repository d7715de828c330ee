import { LazyModule } from '../../../core/lazy-module.ts';
import type { Light } from '../../../world/light.ts';
import type { RendererHost } from '../../backend.ts';
import type { LazyPart } from '../../lazy-parts.ts';
import { byKind, type ChosenLights } from '../../lights/chosen-lights.ts';
import type { LightRanking } from '../../lights/ranking.ts';
import type { Viewpoint } from '../../views/viewpoint.ts';
import { MAX_LAMPS } from '../constants.ts';
import { MAX_SUNS } from '../frame.ts';
import type { LitScene } from '../scene/raster-scene.ts';
import { IS_SMALL_DEVICE } from '../small-device.ts';
import type { Lamps } from './lamps.ts';
import type { Tiles } from './shadow-tiles.ts';
import { Suns } from './suns.ts';

/** Pictures up to this many pixels across, and all on a small device, get cascades of half the side, and so a quarter of the memory. */
const SMALL_PICTURE = 700;
const SUN_TILE = 2048;
const LAMP_TILE = IS_SMALL_DEVICE ? 512 : 1024;

const RANKING: LazyPart<typeof LightRanking> = {
  purpose: 'choose among its lights',
  code: new LazyModule(async () => (await import('../../lights/ranking.ts')).LightRanking),
};

/** A scene's lights and their shadow maps, which all its views share. */
export abstract class SceneLights<Atlas extends Tiles, OwnLamps extends Lamps<Atlas>> {
  readonly suns: Suns<Atlas>;
  /** Made for the first lamp. */
  lamps: OwnLamps | null = null;

  #ranking: LightRanking | undefined;
  /** The parts that a frame has had to do without. */
  readonly #awaited = new Set<LazyPart<unknown>>();

  constructor(
    protected readonly host: RendererHost,
    protected readonly gpuScene: LitScene,
    sunAtlas: Atlas,
  ) {
    this.suns = new Suns(sunAtlas);
  }

  /** Those that a frame has room for. Until the code that ranks them has arrived, they are simply the first. */
  choose(shining: readonly Light[], view: Viewpoint): ChosenLights {
    const all = byKind(shining);
    if (all.suns.length <= MAX_SUNS && all.lamps.length <= MAX_LAMPS) return all;
    const { host, gpuScene } = this;
    const Ranking = this.codeOf(RANKING);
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
    const { gpuScene } = this;
    if (lamps.length) this.lamps ??= this.createLamps();
    const sunTile = pictureSize > SMALL_PICTURE && !IS_SMALL_DEVICE ? SUN_TILE : SUN_TILE / 2;
    this.suns.prepare(suns, gpuScene, view.eye, sunTile, uniforms);
    this.lamps?.prepare(lamps, gpuScene.origin, view, LAMP_TILE, uniforms);
    this.prepareFilters?.([...suns, ...lamps]);
    return { suns, lamps: this.lamps ? lamps : [] };
  }

  /** It is `null` until their code has arrived. */
  protected abstract createLamps(): OwnLamps | null;

  /** Readies what softens and tints the shadows of these. */
  protected prepareFilters?(lights: Light[]): void;

  protected codeOf<T>(part: LazyPart<T>): T | null {
    if (!part.code.current) this.#awaited.add(part);
    return this.host.lazyParts.get(part);
  }
}
