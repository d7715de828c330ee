import { messageOf } from '../../../../core/errors.ts';
import type { Vec3Like } from '../../../../core/vec3.ts';
import { Display } from '../../../display.ts';
import { acquireGpu, type GpuLease } from '../../device/device.ts';
import { BuildLock, unlessAborted } from '../build-lock.ts';
import { DriftWatch, type Snapshot } from '../drift.ts';
import type { DistanceSample, Field } from '../../../../distance/field.ts';
import { gridAround, gridHolds, gridOver, type GridParams } from '../../../../distance/grid.ts';
import { checkSettings, gridKey, timeoutOf, type ProxySettings } from '../../../../distance/settings.ts';
import { Volume } from '../volume.ts';
import { chooseField, suitsRenderer } from './choose-field.ts';
import type { Scene } from '../../../../scene/scene.ts';

export interface BuildHost {
  readonly settings: ProxySettings;
  /** A build is over. It has no problem if it gave an SDF. */
  finished(problem: { level: 'error' | 'warning'; message: string } | null): void;
}

interface Job {
  /** Whether the grid is fitted anew in any case. */
  fit: boolean;
  /** Whether it gave an SDF. */
  done: Promise<boolean>;
}

const EMPTY = 'the scene has no surface to measure, so every distance is Infinity until it has one';

/** The builds of one proxy, and what they hold, from the first of them until it is destroyed. */
export class ProxyBuilds {
  readonly watch: DriftWatch;
  /** The `gridKey` of the settings that were last tried. */
  triedWith: string | null = null;
  finishedCount = 0;
  lastBuildMs = 0;

  private readonly lease: GpuLease = acquireGpu(() => this.volume && this.startAgain());
  private readonly stopListening: (() => void) | undefined;
  private field: Field | null = null;
  private readonly lock = new BuildLock();
  private readonly ending = new AbortController();
  private readonly jobs = new Set<Job>();
  /** The job that has not had its turn yet. Later requests share it. */
  private queued: Job | null = null;
  private fitted: { readonly key: string; readonly grid: GridParams } | null = null;
  private failure: Error | null = null;

  constructor(
    private readonly scene: Scene,
    private readonly host: BuildHost,
  ) {
    // A scene that cannot be drawn would otherwise leave out its models.
    scene.loading.needBodies();
    this.watch = new DriftWatch(scene.world);
    this.stopListening = scene.findSystem(Display)?.statusChanged.listen(() => {
      if (this.field && !suitsRenderer(this.field, scene)) this.startAgain();
    });
  }

  get busy(): boolean {
    return this.jobs.size > 0;
  }

  get grid(): GridParams | null {
    return this.field?.grid ?? null;
  }

  /** The field, if it is on the GPU. */
  get volume(): Volume | null {
    return this.field instanceof Volume ? this.field : null;
  }

  /** With `patient`, it first waits for what the scene is loading. */
  request(fit: boolean, patient: boolean): Promise<boolean> {
    this.triedWith = gridKey(this.host.settings);
    if (!this.queued) {
      const job = (this.queued = { fit } as Job);
      this.jobs.add(job);
      job.done = this.run(job, patient);
      // Its failure is reported, whether or not anybody waits for it.
      job.done.catch(() => undefined);
    }
    this.queued.fit ||= fit;
    return this.queued.done;
  }

  /** Resolves when the builds that have been asked for so far are over. */
  settled(): Promise<unknown> {
    return Promise.allSettled([...this.jobs].map((job) => job.done));
  }

  /** Samples the last distance field, or waits for the first if there is none yet. */
  async sample(points: readonly Vec3Like[]): Promise<DistanceSample[]> {
    for (;;) {
      while (!this.grid && this.busy) await Promise.allSettled([[...this.jobs][0].done]);
      this.ending.signal.throwIfAborted();
      const { field, volume, failure } = this;
      if (!field || (failure && !this.grid)) throw failure ?? new Error('there is no distance field');
      try {
        return await field.sample(points);
      } catch (error) {
        // A read fails a moment before the loss is announced.
        if (volume) await Promise.race([volume.device.lost, new Promise((resolve) => setTimeout(resolve, 500))]);
        if (field === this.field) throw error;
      }
    }
  }

  dispose(): void {
    this.ending.abort(new Error('the distance field was destroyed'));
    this.jobs.clear();
    this.watch.dispose();
    this.stopListening?.();
    this.dropField();
    this.lease.release();
  }

  private async run(job: Job, patient: boolean): Promise<boolean> {
    const { signal } = this.ending;
    const { loading } = this.scene;
    const end = (): void => {
      if (this.queued === job) this.queued = null;
      this.jobs.delete(job);
    };
    let built;
    try {
      await unlessAborted(loading.started.then(patient ? () => loading.gathered() : null), signal);
      const turn = (own: AbortSignal): Promise<boolean> => {
        this.queued = null;
        return this.build(job, { ...this.host.settings }, own);
      };
      built = await this.lock.run(turn, timeoutOf(this.host.settings), signal);
    } catch (error) {
      end();
      if (signal.aborted) return false;
      this.failure = error instanceof Error ? error : new Error(messageOf(error));
      this.host.finished({ level: 'error', message: this.failure.message });
      throw error;
    }
    end();
    if (signal.aborted) return false;
    this.failure = null;
    this.host.finished(built ? null : { level: 'warning', message: EMPTY });
    return built;
  }

  private async build(job: Job, settings: ProxySettings, signal: AbortSignal): Promise<boolean> {
    const began = performance.now();
    const snapshots: Snapshot[] = [];
    const settle = (finished: boolean): void => snapshots.splice(0).forEach((own) => this.watch.settle(own, finished));
    // An abort gives the changes back at once, so that the next build finds what this one would have taken in.
    signal.addEventListener('abort', () => settle(false));
    try {
      checkSettings(settings);
      for (;;) {
        const create = await chooseField(this.scene, this.lease);
        signal.throwIfAborted();
        const field = (this.field ??= create());
        const chooseGrid = (scene: ArrayLike<number> | null): GridParams | null => {
          snapshots.push(this.watch.snapshot());
          return scene && this.gridFor(scene, settings, job.fit);
        };
        const grid = await field.build(chooseGrid, signal);
        if (field !== this.field) continue;
        settle(true);
        if (!grid) return false;
        this.fitted = { key: gridKey(settings), grid };
        this.finishedCount++;
        this.lastBuildMs = performance.now() - began;
        return true;
      }
    } catch (error) {
      // The changes count as seen, or each check would find them and fail again.
      if (!signal.aborted) snapshots.push(this.watch.snapshot());
      settle(false);
      throw error;
    }
  }

  private gridFor(scene: ArrayLike<number>, settings: ProxySettings, fit: boolean): GridParams {
    const { bounds, resolution, refit } = settings;
    if (bounds) return gridOver(bounds, resolution);
    const { key, grid } = this.fitted ?? {};
    const keeps = grid && !fit && key === gridKey(settings) && (!refit || gridHolds(grid, scene));
    return keeps ? grid : gridAround(scene, resolution);
  }

  private dropField(): void {
    this.field?.dispose();
    this.field = null;
  }

  /** For when the device is lost, or the scene has another kind of renderer. */
  private startAgain(): void {
    this.dropField();
    // A build under way starts again by itself.
    if (!this.busy && this.triedWith) void this.request(false, false);
  }
}
