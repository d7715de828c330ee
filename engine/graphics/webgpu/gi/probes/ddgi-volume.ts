import * as vec3 from '../../../../core/vec3.ts';
import type { GpuMemory } from '../../device/memory.ts';
import type { PassFrame } from '../../passes/pass.ts';
import type { GiSettings } from '../settings.ts';
import { Clipmap } from './clipmap.ts';
import { COUNTS, GI } from './layouts.ts';
import { LookPass, lookRecipe, lookStride } from './look-pass.ts';
import { compileAhead } from './pipelines.ts';
import { Progress } from './progress.ts';
import { RayPass, rayRecipe, type RayScene } from './ray-pass.ts';
import { ProbeStore, RayStore } from './store.ts';
import { UPDATE_RECIPES, UpdatePasses } from './update-passes.ts';

function timed({ encoder, timer }: PassFrame, name: string, encode: (pass: GPUComputePassEncoder) => void): void {
  const pass = encoder.beginComputePass(timer.pass(name));
  encode(pass);
  pass.end();
}

/**
 * The probes of one scene, and a frame's work on them: dynamic diffuse global illumination (DDGI; Majercik et al., JCGT
 * 2019) on a clipmap.
 */
export class DdgiVolume {
  readonly store: ProbeStore;
  readonly clipmap = new Clipmap();
  readonly progress: Progress;

  private readonly words = new Int32Array(GI.texelCones);
  private readonly floats = new Float32Array(this.words.buffer);
  private readonly look: LookPass;
  private passes: { update: UpdatePasses; trace: RayPass } | null = null;

  constructor(private readonly memory: GpuMemory) {
    this.store = new ProbeStore(memory);
    this.progress = new Progress(memory.device, this.store.tally);
    this.look = new LookPass(memory.device, this.store);
  }

  /** Every probe then owes a turn. Those that find their depths changed are placed again. */
  disturb(geometry: boolean): void {
    const next = this.progress.frame + 1;
    this.words[GI.lightChangedAt] = next;
    if (geometry) this.words[GI.geometryChangedAt] = next;
    this.progress.wake(1);
  }

  /** Chooses the probes that this frame updates. `trace` and `upload` must follow. */
  schedule(scene: RayScene, gBuffer: GPUTextureView, settings: GiSettings, ordered: boolean): void {
    const { frame, tracer } = scene;
    const { encoder, origin, viewpoint } = frame;
    const eye = vec3.addScaled([0, 0, 0], origin, viewpoint.eye, 1);
    if (!this.clipmap.fit(settings, tracer.bounds, eye)) this.store.empty(encoder);
    this.progress.frame++;
    this.words[GI.ordered] = Number(ordered);
    const { update } = this.passesFor(Math.floor(settings.rayBudget));
    encoder.clearBuffer(this.store.ledger, 0, 4 * COUNTS.length);
    timed(frame, 'probeSchedule', (pass) => {
      update.encodeRelease(pass);
      this.look.encode(pass, frame, gBuffer);
      update.encodeSchedule(pass);
    });
  }

  /** Has a view after the first ask for the probes that it sees, which the next frame then schedules. */
  request(frame: PassFrame, gBuffer: GPUTextureView): void {
    timed(frame, 'probeSchedule', (pass) => this.look.encode(pass, frame, gBuffer));
  }

  /** Traces the rays of the probes that were scheduled, and blends them in. */
  trace(scene: RayScene, settings: GiSettings): void {
    const { update, trace } = this.passesFor(Math.floor(settings.rayBudget));
    timed(scene.frame, 'probeRays', (pass) => trace.encode(pass, scene));
    timed(scene.frame, 'probeBounces', (pass) => update.encodeBounce(pass));
    timed(scene.frame, 'probeBlending', (pass) => update.encodeAccumulation(pass));
  }

  /** Builds its pipelines side by side, while the GPU is busy with a frame that needs none. */
  compile(scene: RayScene): Promise<unknown> {
    const { device } = this.memory;
    // The slowest goes first, so that the threads finish together.
    const recipes = [rayRecipe(device, scene, 'traceProbes'), lookRecipe(device), ...UPDATE_RECIPES];
    return Promise.all(recipes.map((recipe) => compileAhead(device, recipe)));
  }

  /** Writes the `Gi` that this frame's passes read. */
  upload({ frame, tracer, emitters }: RayScene, settings: GiSettings): void {
    const { words, floats } = this;
    const { suns, lamps } = frame.lights;
    const stride = lookStride(frame.viewpoint);
    this.clipmap.write(words, frame.origin);
    floats.set(vec3.subtract([0, 0, 0], frame.origin, tracer.origin), GI.toTracer);
    floats[GI.responseFrames] = Math.max(settings.responseFrames, 1e-3);
    floats[GI.intensity] = settings.intensity;
    floats[GI.leastGlow] = Math.min(emitters.leastGlow, 1e38);
    words[GI.frame] = this.progress.frame;
    words[GI.budget] = settings.rayBudget;
    words[GI.sunCount] = suns.length;
    words[GI.shadowedSuns] = suns.filter((sun) => sun.settings.shadows).length;
    words[GI.lampCount] = lamps.length;
    words[GI.lookStride] = stride;
    // Seven shares no factor with any square's size, and spreads the pixels of successive frames.
    words[GI.lookPhase] = (7 * this.progress.frame) % stride ** 2;
    this.memory.device.queue.writeBuffer(this.store.gi, 0, words);
  }

  dispose(): void {
    this.passes?.update.dispose();
    this.passes?.update.batch.dispose();
    this.store.dispose();
  }

  private passesFor(budget: number): { update: UpdatePasses; trace: RayPass } {
    const { memory, store, passes } = this;
    const { cascades } = this.clipmap;
    const fits = passes && passes.update.batch.mostRays >= budget;
    if (fits && passes.update.cascades === cascades) return passes;
    passes?.update.dispose();
    if (!fits) passes?.update.batch.dispose();
    const batch = fits ? passes.update.batch : new RayStore(memory, budget);
    const update = new UpdatePasses(memory, store, batch, cascades);
    return (this.passes = { update, trace: new RayPass(memory.device, store, batch, 'traceProbes', update.overRays) });
  }
}
