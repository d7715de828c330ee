import { clamp } from '../../../../core/scalar.ts';
import * as vec3 from '../../../../core/vec3.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { DEPTH, gBufferSize } from '../../passes/gbuffer/gbuffer.ts';
import type { PassFrame } from '../../passes/pass.ts';
import { timed, type Recipe, type Run } from '../pipelines.ts';
import type { RayScene } from '../ray-scene.ts';
import type { GiSettings } from '../../../probes/settings.ts';
import { Clipmap } from '../../../probes/clipmap.ts';
import { LATTICE_SHIFT, WINDOW } from '../../../probes/lattice.ts';
import { CASCADE, COUNTS, GI } from './layouts.ts';
import { Progress } from './progress.ts';
import { BOUNCE, LOOK, rayRecipe } from './recipes.ts';
import { ProbeStore, RayStore } from './store.ts';
import { UPDATE_RECIPES, UpdatePasses } from './update-passes.ts';

/** About this many texels of the G-buffer ask for probes in a frame, which is many for each probe in view. */
const ASKING_TEXELS = 6000;
/** Every texel has then asked within the frames that a stamp holds for. */
const LONGEST_STRIDE = 4;

/** A frame in which only the camera has moved has this share of the budget, but enough rays to keep up with a run. */
const WALKING = { share: 0.25, leastRays: 32768 };

/** The side of the squares of the G-buffer from which one texel asks in each frame. */
export function lookStride({ viewpoint }: PassFrame): number {
  const [width, height] = gBufferSize(viewpoint);
  return Math.min(Math.ceil(Math.sqrt((width * height) / ASKING_TEXELS)), LONGEST_STRIDE);
}

/** What the probes' first frame runs. The slowest to compile is first. */
export const probePipelines = (scene: RayScene): Recipe[] => [
  rayRecipe(scene, 'traceProbes'),
  LOOK,
  BOUNCE,
  ...UPDATE_RECIPES,
];

/** Saved probes, which take the place of those in the pool. */
export interface Seeds {
  /** Runs before each frame's work on the probes, whether or not that traces. */
  start(encoder: GPUCommandEncoder, fitWindows: () => void): void;
  /** Runs when the windows have moved on, and given up the slots that they left behind. */
  follow(pass: GPUComputePassEncoder): void;
}

/**
 * The probes of one scene, and a frame's work on them: dynamic diffuse global illumination (DDGI; Majercik et al., JCGT
 * 2019) on a clipmap.
 */
export class DdgiVolume {
  readonly store: ProbeStore;
  readonly clipmap = new Clipmap();
  readonly progress: Progress;
  seeds: Seeds | undefined;

  private readonly words = new Int32Array(GI.texelCones);
  private readonly floats = new Float32Array(this.words.buffer);
  private passes: UpdatePasses | null = null;

  constructor(private readonly memory: GpuMemory) {
    this.store = new ProbeStore(memory);
    this.progress = new Progress(memory.device, this.store.tally);
  }

  get lightChangedAt(): number {
    return this.words[GI.lightChangedAt];
  }

  /** Every probe then owes a turn. Those that find their depths changed are placed again. */
  disturb(geometry: boolean): void {
    const next = this.progress.frame + 1;
    this.words[GI.lightChangedAt] = next;
    if (geometry) this.words[GI.geometryChangedAt] = next;
    this.progress.wake(1);
  }

  /** Moves the windows with the eye. Returns false if the lattice is a new one. */
  fit({ frame, tracer }: RayScene, settings: GiSettings): boolean {
    return this.clipmap.fit(settings, tracer.bounds, vec3.addScaled([0, 0, 0], frame.origin, frame.viewpoint.eye, 1));
  }

  /** Chooses the probes that this frame updates. `trace` and `upload` must follow. */
  schedule(scene: RayScene, settings: GiSettings, ordered: boolean): void {
    const { frame } = scene;
    const { encoder } = frame;
    this.store.makeRoom(this.progress.counts.liveProbes);
    if (!this.fit(scene, settings)) this.store.empty(encoder);
    this.progress.frame++;
    this.words[GI.ordered] = Number(ordered);
    const update = this.passesFor(Math.floor(settings.rayBudget));
    encoder.clearBuffer(this.store.ledger, 0, 4 * COUNTS.length);
    encoder.clearBuffer(this.store.blocks);
    timed(this.memory.device, frame, 'probeSchedule', (run, pass) => {
      update.encodeRelease(pass);
      this.seeds?.follow(pass);
      this.look(run, frame);
      update.encodeSchedule(pass);
    });
  }

  /** Has a view after the first ask for the probes that it sees, which the next frame then schedules. */
  request(frame: PassFrame): void {
    timed(this.memory.device, frame, 'probeSchedule', (run) => this.look(run, frame));
  }

  /** Traces the rays of the probes that were scheduled, and blends them in. */
  trace(scene: RayScene, settings: GiSettings): void {
    const { device } = this.memory;
    const update = this.passesFor(Math.floor(settings.rayBudget));
    const { trace, bounce } = update.batch.resources(this.store);
    timed(device, scene.frame, 'probeRays', (run) => run(rayRecipe(scene, 'traceProbes'), trace, update.overRays));
    timed(device, scene.frame, 'probeBounces', (run) => run(BOUNCE, bounce, update.overRays));
    timed(device, scene.frame, 'probeBlending', (_, pass) => update.encodeAccumulation(pass));
  }

  /** Writes the `Gi` that this frame's passes read. */
  upload({ frame, tracer, emitters }: RayScene, settings: GiSettings): void {
    const { words, floats } = this;
    const { suns } = frame.lights;
    const stride = lookStride(frame);
    const { capacity, atlases } = this.store.pool;
    floats.set(
      atlases.flatMap(({ width, height }) => [1 / width, 1 / height]),
      GI.atlasTexels,
    );
    this.writeWindows(frame.origin);
    floats.set(vec3.subtract([0, 0, 0], frame.origin, tracer.origin), GI.toTracer);
    floats[GI.responseFrames] = Math.max(settings.responseFrames, 1e-3);
    floats[GI.intensity] = settings.intensity;
    floats[GI.leastGlow] = Math.min(emitters.leastGlow, 1e38);
    words[GI.frame] = this.progress.frame;
    // New probes can wait, since the final gather stands in for them. Light that has changed cannot.
    const { rayBudget } = settings;
    const canWait = frame.changed && this.progress.frame > words[GI.lightChangedAt];
    words[GI.budget] = Math.min(rayBudget, canWait ? Math.max(WALKING.share * rayBudget, WALKING.leastRays) : Infinity);
    words[GI.capacity] = capacity;
    words[GI.sunCount] = suns.length;
    words[GI.shadowedSuns] = suns.filter((sun) => sun.settings.shadows).length;
    words[GI.lookStride] = stride;
    // Seven shares no factor with any square's size, and spreads the pixels of successive frames.
    words[GI.lookPhase] = (7 * this.progress.frame) % stride ** 2;
    this.memory.device.queue.writeBuffer(this.store.gi, 0, words);
  }

  dispose(): void {
    this.passes?.dispose();
    this.passes?.batch.dispose();
    this.store.dispose();
  }

  private writeWindows(origin: vec3.Vec3Like): void {
    const { words, floats, clipmap } = this;
    words[GI.cascadeCount] = clipmap.cascades;
    clipmap.windows.forEach(({ spacing, middle, first, scrolled }, cascade) => {
      const at = GI.cascades + cascade * CASCADE.length;
      floats[at + CASCADE.spacing] = spacing;
      for (let axis = 0; axis < 3; axis++) {
        floats[at + CASCADE.corner + axis] = (first[axis] + LATTICE_SHIFT) * spacing - origin[axis];
        floats[at + CASCADE.middle + axis] = middle[axis] - origin[axis];
        words[at + CASCADE.wrap + axis] = first[axis] & (WINDOW - 1);
        words[at + CASCADE.scrolled + axis] = clamp(scrolled[axis], -WINDOW, WINDOW);
      }
    });
  }

  private look(run: Run, frame: PassFrame): void {
    const size = gBufferSize(frame.viewpoint).map((side) => Math.ceil(side / lookStride(frame)));
    run(LOOK, [...this.store.readable, DEPTH.read(frame)], size);
  }

  private passesFor(budget: number): UpdatePasses {
    const { memory, store, passes } = this;
    const { cascades } = this.clipmap;
    const fits = passes && passes.batch.mostRays >= budget;
    if (fits && passes.cascades === cascades && passes.capacity === store.pool.capacity) return passes;
    passes?.dispose();
    if (!fits) passes?.batch.dispose();
    return (this.passes = new UpdatePasses(
      memory,
      store,
      fits ? passes.batch : new RayStore(memory, budget),
      cascades,
    ));
  }
}
