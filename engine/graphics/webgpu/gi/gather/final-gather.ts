import { clamp } from '../../../../core/scalar.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { structLayout } from '../../../raster/struct-layout.ts';
import { DEPTH, MOTION } from '../../passes/gbuffer/gbuffer.ts';
import { timed, type FrameRecipe, type Run } from '../pipelines.ts';
import type { ProbeStore } from '../probes/store.ts';
import type { RayScene } from '../ray-scene.ts';
import type { ScreenHistory } from '../screen/history.ts';
import { PingPong, Scratch } from '../screen/textures.ts';
import * as recipes from './recipes.ts';
import code from './sites.wgsl';

const { LIGHT_FORMAT, SITE_FORMAT, emitterRecipes, gatherRecipes, placeRecipe } = recipes;

const RESOLVED = structLayout(code, 'Resolved');

/** The filter's widest taps are about this share of the picture's height apart. */
const WIDEST_SPREAD = 1 / 12;
const MOST_LEVELS = 6;
/** An emitter's shadow is sharper than the shade of bounced light, and less noisy, so its filter has fewer. */
const EMITTERS_FEWER = 2;
const LEAST_LEVELS = 2;
/** A uniform binding starts at a multiple of this many bytes. */
const UNIFORM_STRIDE = 256;

/** What a frame's steps share. */
export interface GatherFrame {
  readonly scene: RayScene;
  readonly store: ProbeStore;
  readonly history: ScreenHistory;
}

/** What screen/history.wgsl binds. */
export const screenResources = ({ store, history }: GatherFrame): GPUBindingResource[] => [
  ...store.readable,
  { buffer: history.buffer },
];

/** What a view's first frame with probes runs. */
export const gatherPipelines = (scene: RayScene): FrameRecipe[] => Object.values(gatherRecipes(scene));

/** The light at a view's sites: that of the final gather, and the direct light of strong emitters. */
export class FinalGather {
  /** What read.wgsl binds. */
  resolved!: GPUBuffer;

  private readonly sites: PingPong;
  private readonly priors: Scratch;
  /** The rays go to the first, and the filter's levels to each in turn. */
  private readonly estimates: Scratch[];
  private readonly gathered: PingPong;
  private emitted: PingPong | null = null;
  private readonly spreads: GPUBuffer;

  constructor(private readonly memory: GpuMemory) {
    this.sites = new PingPong(memory, 'sites', SITE_FORMAT);
    this.gathered = new PingPong(memory, 'sites', LIGHT_FORMAT);
    [this.priors, ...this.estimates] = [0, 1, 2].map(() => new Scratch(memory, 'sites', LIGHT_FORMAT));
    const spreads = Int32Array.from({ length: (MOST_LEVELS * UNIFORM_STRIDE) / 4 }, (_, i) => 1 << (i >> 6));
    this.spreads = memory.buffer('spreads', spreads.byteLength, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
    memory.device.queue.writeBuffer(this.spreads, 0, spreads);
  }

  /** Chooses the sites, and reads the probes at them. */
  place(job: GatherFrame): void {
    const { memory, sites, priors } = this;
    const { siteCounts } = job.history;
    sites.advance(siteCounts);
    for (const scratch of [priors, ...this.estimates]) scratch.fit(siteCounts);
    const bytes = 4 * RESOLVED.length * siteCounts[0] * siteCounts[1];
    if (this.resolved?.size !== bytes) {
      memory.free(this.resolved);
      this.resolved = memory.buffer('sites', bytes, GPUBufferUsage.STORAGE);
    }
    this.timed(job, 'sites', (run) =>
      run(placeRecipe(job.scene), [DEPTH.read(job.scene.frame), sites.now, priors.view], siteCounts),
    );
  }

  trace(job: GatherFrame): void {
    const { siteCounts, block, raysASite } = job.history;
    const blocks = siteCounts.map((count, axis) => Math.ceil(count / block[axis]));
    if (raysASite) this.timed(job, 'gatherRays', (run) => run(gatherRecipes(job.scene).trace, this.traced, blocks));
  }

  /** Takes the gather's rays in, adds the emitters' light, and leaves both in `resolved`. */
  resolve(job: GatherFrame): void {
    const { scene, history } = job;
    const levels = clamp(1 + Math.round(Math.log2(WIDEST_SPREAD * history.siteCounts[1])), LEAST_LEVELS, MOST_LEVELS);
    const means = history.raysASite ? this.gathered : null;
    this.timed(job, 'gatherFilter', (run) => this.denoise(job, run, gatherRecipes(scene), means, levels));
    if (!scene.emitters.count) return this.forgetEmitters();
    const emitted = (this.emitted ??= new PingPong(this.memory, 'sites', LIGHT_FORMAT));
    this.timed(job, 'areaLight', (run) => {
      const steps = emitterRecipes(scene);
      run(steps.trace, this.traced, history.siteCounts);
      this.denoise(job, run, steps, emitted, Math.max(levels - EMITTERS_FEWER, LEAST_LEVELS));
    });
  }

  dispose(): void {
    for (const part of [this.sites, this.priors, ...this.estimates, this.gathered]) part.dispose();
    this.forgetEmitters();
    this.memory.free(this.resolved, this.spreads);
  }

  /** What rays.wgsl binds. */
  private get traced(): GPUTextureView[] {
    return [this.sites.now, this.priors.view, this.estimates[0].view];
  }

  private forgetEmitters(): void {
    this.emitted?.dispose();
    this.emitted = null;
  }

  private timed(job: GatherFrame, name: string, encode: (run: Run) => void): void {
    timed(this.memory.device, job.scene.frame, name, (run) =>
      encode((recipe, own, size) => run(recipe, [...screenResources(job), ...own], size)),
    );
  }

  /** Without `means` no rays were cast, and only the probes' light is resolved. */
  private denoise(
    job: GatherFrame,
    run: Run,
    steps: recipes.LightRecipes,
    means: PingPong | null,
    levels: number,
  ): void {
    const { sites, priors } = this;
    const { siteCounts } = job.history;
    const views = this.estimates.map(({ view }) => view);
    if (means) {
      means.advance(siteCounts);
      const guides = [sites.now, sites.last, MOTION.read(job.scene.frame), priors.view];
      const lights = [views[0], means.last, means.now, views[1]];
      run(steps.accumulate, [...guides, ...lights, { buffer: job.store.overall }], siteCounts);
      for (let level = 0; level < levels; level++) {
        const spread = { buffer: this.spreads, offset: level * UNIFORM_STRIDE, size: 4 };
        run(steps.filter, [sites.now, ...views.reverse(), spread], siteCounts);
      }
    }
    run(steps.resolve, [sites.now, priors.view, views[1], { buffer: this.resolved }], siteCounts);
  }
}
