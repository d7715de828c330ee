import { differ } from '../../../core/differ.ts';
import { LazyModule } from '../../../core/lazy-module.ts';
import { Signal } from '../../../core/signal.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import type { Scene } from '../../../scene/scene.ts';
import { Display } from '../../display.ts';
import { AMBIENT_VIEWS } from '../../look.ts';
import { FramePacer } from '../../pacing/frame-pacer.ts';
import type { BouncedLight } from '../../probes/bounced-light.ts';
import { POOL } from '../../probes/cpu/probe-table.ts';
import { ProbeVolume, type Surroundings } from '../../probes/cpu/probe-volume.ts';
import type { BlockReader } from '../../probes/cpu/thumbnails.ts';
import type { ProbeSet } from '../../probes/probe-set.ts';
import { DEFAULT_GI_SETTINGS, type GiSettings, type GiStats } from '../../probes/settings.ts';
import { cameraView } from '../../views/view.ts';
import { viewpointOf } from '../../views/viewpoint.ts';
import { Effects } from '../effect.ts';
import type { WebGl2Renderer } from '../renderer.ts';
import { lightingEffect, type LightHost } from './lighting.ts';

const setCode = new LazyModule(() => import('../../probes/cpu/sets.ts'));
const blockCode = new LazyModule(() => import('./read-blocks.ts'));

/** A scene's bounced light without WebGPU. Workers trace its probes, and each frame of the scene allows them a budget of rays. */
export class CpuLight implements BouncedLight, LightHost {
  readonly phase = 'light';
  readonly rested = new Signal();
  readonly reported = new Signal<[level: 'error' | 'warning', message: string]>();
  revision = 0;

  private readonly display: Display;
  private readonly effect = lightingEffect(this);
  private readonly stopListening: () => void;
  private settings = DEFAULT_GI_SETTINGS;
  private opened: ProbeVolume | null = null;
  /** Whether the picture shows the probes as they have settled, and whether `rested` has said so. */
  private isFinal = false;
  private resting = false;
  private reviewed: Promise<void> | undefined;
  private snapshots = 0;
  /** The volume's counts of rays and turns as each of the last two frames began. */
  private counts = [0, 0, 0, 0];
  private isDisposed = false;

  constructor(private readonly scene: Scene) {
    this.display = scene.system(Display);
    // The GPU may have refused an earlier tag's shaders, but a new tag gets a try of its own.
    this.display.without.bouncedLight = false;
    // The display would fetch it after a few frames, and draw once more for that, though the light had come to rest.
    this.display.pacer ??= new FramePacer(scene);
    scene.system(Effects).add(this.effect);
    this.stopListening = scene.stateChanged.listen(() => {
      if (!scene.stepping && !(scene.running && scene.onScreen)) this.opened?.allow(0);
    });
  }

  get volume(): ProbeVolume {
    if (this.opened) return this.opened;
    if (this.isDisposed) throw new Error('it was turned off');
    const volume = (this.opened = new ProbeVolume(this.scene.world, this.readBlocks));
    volume.settings = this.settings;
    volume.reported.listen((level, message) => this.reported.emit(level, message));
    volume.changed.listen(() => this.redrawSoon());
    return volume;
  }

  get converged(): boolean {
    const volume = this.opened;
    return Boolean(
      volume?.settled && this.isFinal && !this.display.pacer?.reduced && !volume.isBehind(this.surroundings),
    );
  }

  get stats(): GiStats | undefined {
    const volume = this.opened;
    if (!volume?.clipmap.cascades) return undefined;
    const { pool, clipmap } = volume;
    const [raysBefore, turnsBefore, rays, turns] = this.counts;
    // The rays of a running scene's last frame are still being traced.
    const traced = this.scene.running
      ? [rays - raysBefore, turns - turnsBefore]
      : [volume.rays - rays, volume.turns - turns];
    const { used } = pool.table;
    return {
      rays: this.converged ? 0 : traced[0],
      probes: this.converged ? 0 : traced[1],
      liveProbes: Array.from({ length: used }).filter((_, slot) => pool.isInUse(slot)).length,
      pooledProbes: used,
      poolSize: POOL,
      spacing: clipmap.spacing,
      cascades: clipmap.cascades,
      tracer: 'triangles',
    };
  }

  configure(settings: GiSettings): void {
    if (!differ(Object.values(settings), Object.values(this.settings))) return;
    this.settings = settings;
    if (this.opened) this.opened.settings = settings;
    this.redrawSoon();
  }

  update(): void {
    const { scene, display } = this;
    const isShown =
      display.renderer && display.hasSize && !display.without.bouncedLight && AMBIENT_VIEWS.includes(display.look.view);
    if (!isShown || !(scene.onScreen || scene.stepping)) return;
    const { volume } = this;
    this.counts = [...this.counts.slice(2), volume.rays, volume.turns];
    volume.follow(this.surroundings, scene.stepping > 0);
    volume.allow(this.settings.rayBudget);
    // An edit may have been made to wait.
    if (volume.isBehind(this.surroundings)) scene.requestFrame();
  }

  drawn(isFinal: boolean): void {
    this.isFinal = isFinal;
    // A listener may change the scene, so it waits for the frame to end, and then for the GPU to finish that.
    if (isFinal)
      this.reviewed = Promise.resolve()
        .then(() => this.display.renderer?.settled())
        .then(() => this.review());
  }

  settled(): Promise<unknown> {
    return Promise.all([this.scene.stepping && this.opened?.idle(), this.reviewed]);
  }

  async irradianceAt(point: Vec3Like, normal: Vec3Like): Promise<Vec3> {
    await this.scene.wake();
    if (!this.display.renderer) throw new Error(this.display.unavailable ?? 'its scene is not in a page');
    const { volume } = this;
    volume.follow(this.surroundings, true);
    const irradiance = await volume.irradianceAt(vec3.clone(point), vec3.normalize([0, 0, 0], normal));
    return vec3.scale(irradiance, irradiance, this.settings.intensity);
  }

  async snapshot(signal: AbortSignal): Promise<ProbeSet> {
    const { setOf } = await setCode.load();
    const { volume } = this;
    volume.setThorough(++this.snapshots > 0);
    try {
      do {
        signal.throwIfAborted();
        volume.follow(this.surroundings, true);
        volume.allow(DEFAULT_GI_SETTINGS.rayBudget);
        await volume.idle();
        if (volume.failure) throw volume.failure.reason;
      } while (!volume.settled);
      return await setOf(volume.pool);
    } finally {
      volume.setThorough(--this.snapshots > 0);
    }
  }

  async restore(set: ProbeSet, isOutdated: () => boolean): Promise<void> {
    const { poolOf } = await setCode.load();
    const pool = await poolOf(set, this.surroundings.sight.eye);
    if (this.isDisposed) return;
    this.volume.adopt(pool, this.surroundings, isOutdated());
    this.redrawSoon();
    this.isFinal = true;
  }

  release(): void {
    this.opened?.dispose();
    this.opened = null;
    this.counts = [0, 0, 0, 0];
    this.isFinal = this.resting = false;
  }

  dispose(): void {
    this.isDisposed = true;
    this.scene.system(Effects).delete(this.effect);
    this.display.renderer?.canvas.prepare(this.display.look);
    this.stopListening();
    this.release();
    this.scene.requestFrame();
  }

  private get surroundings(): Surroundings {
    const { camera, aspect } = this.scene;
    const { eye, center, right, up, parallel, near, far } = viewpointOf(cameraView(camera, aspect, 1), [0, 0, 0]);
    return { sight: { eye, center, right, up, parallel, near, far }, sky: this.display.look };
  }

  private readonly readBlocks: BlockReader = async (image) => {
    const { readBlocks } = await blockCode.load();
    const renderer = this.display.renderer as WebGl2Renderer | null;
    return renderer && readBlocks(renderer.device, image);
  };

  private redrawSoon(): void {
    this.revision++;
    this.isFinal = this.resting = false;
    this.scene.requestFrame();
  }

  private review(): void {
    const wasResting = this.resting;
    this.resting = this.converged;
    if (this.resting && !wasResting) this.rested.emit();
  }
}
