import { Signal } from '../../../../core/signal.ts';
import type { Vec3, Vec3Like } from '../../../../core/vec3.ts';
import type { DistanceSample } from '../../../../distance/field.ts';
import { QUERY_MODULE } from '../distance-field.ts';
import type { GridParams } from '../../../../distance/grid.ts';
import { DEFAULT_SETTINGS, gridKey, type ProxySettings } from '../../../../distance/settings.ts';
import type { Scene } from '../../../../scene/scene.ts';
import { ProxyBuilds } from './proxy-builds.ts';
import { isList, QueryBatch } from './query-batch.ts';

export interface TrackingStats {
  /** Checks of the scene that were completed. */
  checks: number;
  /** Those of them that called for a refresh. */
  refreshes: number;
  /** Builds and refreshes that gave an SDF. */
  builds: number;
  /** What the last check found, in voxels; `Infinity` if something came or went. */
  drift: number;
  /** The last build, from its turn to its result. */
  buildMs: number;
}

/** What a check may take of a frame. */
const SLICE_MS = 1.5;

/** A signed distance field (SDF) of a scene, which can follow it. */
export class SceneProxy {
  /** They may be changed at any time, and the next `maintain` or build reads them. */
  readonly settings: ProxySettings;
  /** WGSL, to put before a shader's own code. */
  readonly shaderModule = QUERY_MODULE;
  /** Fires when a build or a refresh has given a new SDF. */
  readonly rebuilt = new Signal();
  /** Fires when there is no SDF to be had, once for each cause in a row. */
  readonly reported = new Signal<[level: 'error' | 'warning', message: string]>();

  private builds: ProxyBuilds | null = null;
  private readonly queries = new QueryBatch((points) => this.answer(points));
  private readonly claims = new Map<unknown, Partial<ProxySettings> | null>();
  private removeSystem: (() => void) | null = null;
  private lastCheckAt = 0;
  private lastProblem: string | undefined;
  private readonly found = { checks: 0, refreshes: 0, drift: 0 };

  /** @internal */
  constructor(
    private readonly scene: Scene,
    settings: Partial<ProxySettings> = {},
  ) {
    this.settings = { ...DEFAULT_SETTINGS, ...settings };
  }

  get building(): boolean {
    return this.builds?.busy ?? false;
  }

  /** Whether there is an SDF to answer from. */
  get built(): boolean {
    return Boolean(this.builds?.grid);
  }

  get gridParams(): GridParams | null {
    return structuredClone(this.builds?.grid ?? null);
  }

  /** It is `null` where the CPU answers. */
  get device(): GPUDevice | null {
    return this.builds?.volume?.device ?? null;
  }

  /** For group 1 of a shader that has `shaderModule`. It is the same array for as long as the bindings hold. */
  get bindGroupEntries(): GPUBindGroupEntry[] | null {
    return this.builds?.volume?.sdf.entries ?? null;
  }

  get gpuBytes(): number {
    return this.builds?.volume?.bytes ?? 0;
  }

  get tracking(): boolean {
    return this.removeSystem !== null;
  }

  get trackingStats(): TrackingStats {
    return { ...this.found, builds: this.builds?.finishedCount ?? 0, buildMs: this.builds?.lastBuildMs ?? 0 };
  }

  get claimed(): boolean {
    return this.claims.size > 0;
  }

  /** Fits a new grid to the scene as it is now. It resolves to false if that is empty, or `destroy` came first. */
  build(settings: Partial<ProxySettings> = {}): Promise<boolean> {
    Object.assign(this.settings, settings);
    this.scene.loading.start();
    return this.open().request(true, true);
  }

  /** As `build`, but the grid stays unless the settings or `refit` call for another. */
  refresh(): Promise<boolean> {
    this.scene.loading.start();
    return this.open().request(false, true);
  }

  /** Frees the SDF, abandons work in flight, and ends all tracking and claims. It can be built again. */
  destroy(): void {
    this.untrack();
    this.claims.clear();
    this.builds?.dispose();
    this.builds = null;
    this.lastProblem = undefined;
  }

  distanceAt(point: Vec3Like): Promise<number>;
  distanceAt(points: readonly Vec3Like[]): Promise<number[]>;
  async distanceAt(points: Vec3Like | readonly Vec3Like[]): Promise<number | number[]> {
    if (!isList(points)) return (await this.sampleAt(points)).distance;
    return (await this.sampleAt(points)).map(({ distance }) => distance);
  }

  sampleAt(point: Vec3Like): Promise<DistanceSample>;
  sampleAt(points: readonly Vec3Like[]): Promise<DistanceSample[]>;
  async sampleAt(points: Vec3Like | readonly Vec3Like[]): Promise<DistanceSample | DistanceSample[]> {
    return isList(points) ? this.queries.ask(points) : (await this.queries.ask([points]))[0];
  }

  /** Has the scene call `maintain` on its frames, and wait for the SDF in `step` and `ready`. */
  track(settings: Partial<ProxySettings> = {}): void {
    Object.assign(this.settings, settings);
    const system = { update: (time: number) => this.maintain(time), settled: () => this.settled() };
    this.removeSystem ??= this.scene.addFrameHook('light', system);
    this.followSettings();
    this.scene.requestFrame();
  }

  /** The SDF stays, and goes on answering. */
  untrack(): void {
    this.removeSystem?.();
    this.removeSystem = null;
  }

  /** One frame's work, at a time of the scene's clock. Returns true while it needs another frame. */
  maintain(time = this.scene.time): boolean {
    const builds = this.followSettings();
    const { watch } = builds;
    if (builds.busy) return false;
    const drift = (): number => watch.drift / (builds.grid?.voxelSize ?? 1);
    if (!watch.checking) {
      // Rounding must not cost a frame.
      const due = time - this.lastCheckAt >= this.settings.interval - 1e-9 || time < this.lastCheckAt;
      if (!due) return watch.hasNews || drift() > this.settings.motion;
      this.lastCheckAt = time;
      watch.beginCheck();
    }
    if (!watch.continueCheck(performance.now() + SLICE_MS)) return true;
    this.found.checks++;
    this.found.drift = drift();
    if (this.found.drift <= this.settings.motion && this.found.drift < Infinity) return watch.hasNews;
    this.found.refreshes++;
    void builds.request(false, !builds.grid);
    return false;
  }

  /**
   * Keeps the SDF, and follows the scene, until `owner` is released. The latest claim with settings sets it up.
   * Claiming again changes an owner's settings, and not its place.
   */
  claim(owner: unknown, settings: Partial<ProxySettings> | null = null): void {
    this.claims.set(owner, settings);
    this.followClaims();
  }

  /** The last release destroys the SDF. */
  release(owner: unknown): void {
    if (!this.claims.delete(owner)) return;
    if (this.claimed) this.followClaims();
    else this.destroy();
  }

  private followClaims(): void {
    const latest = [...this.claims.values()].findLast(Boolean);
    this.track(latest ? { ...DEFAULT_SETTINGS, ...latest } : {});
  }

  private open(): ProxyBuilds {
    return (this.builds ??= new ProxyBuilds(this.scene, {
      settings: this.settings,
      finished: (problem) => {
        const isNew = problem?.message !== this.lastProblem;
        this.lastProblem = problem?.message;
        if (this.tracking && this.builds?.watch.hasNews) this.scene.requestFrame();
        if (!problem) this.rebuilt.emit();
        else if (isNew) this.reported.emit(problem.level, problem.message);
      },
    }));
  }

  /** Asks for the first build, and for another when the grid's settings have changed. */
  private followSettings(): ProxyBuilds {
    const builds = this.open();
    if (builds.triedWith !== gridKey(this.settings)) {
      this.lastCheckAt = this.scene.time;
      void builds.request(false, !builds.grid);
    }
    return builds;
  }

  private async settled(): Promise<void> {
    const exact = !this.scene.stepping;
    const builds = this.followSettings();
    await builds.settled();
    // Outside `step` it is `ready` that asks, and that promises the scene as it is now.
    if (exact && builds === this.builds && builds.watch.differs()) void builds.request(false, false);
    await builds.settled();
  }

  private async answer(points: readonly Vec3[]): Promise<DistanceSample[]> {
    const { builds } = this;
    if (!builds) throw new Error('there is no distance field: it was destroyed, or never built');
    if (!builds.grid) {
      this.scene.loading.start();
      // A scene that was empty may have been filled since, with no frame to notice.
      if (this.tracking && !builds.busy && builds.watch.differs()) void builds.request(false, true);
    }
    return builds.sample(points);
  }
}

/** A proxy is not a system itself, since a script may make several, and its `release` ends one claim. */
class SharedProxy {
  readonly proxy: SceneProxy;

  constructor(scene: Scene) {
    this.proxy = new SceneProxy(scene);
  }
}

/** The one that a scene's tags and its `sdf` view lay claim to. */
export const sharedProxy = (scene: Scene): SceneProxy => scene.system(SharedProxy).proxy;
