import { Signal } from '../../../core/signal.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import type { LazyParts } from '../../lazy-parts.ts';
import type { GpuMemory } from '../device/memory.ts';
import type { PassFrame } from '../passes/pass.ts';
import type { World } from '../../../world/world.ts';
import { EMITTERS } from './emitters/lazy.ts';
import { NoEmitters, type SampledEmitters } from './emitters/sampled.ts';
import { Finishes } from './finishes.ts';
import { gatherPipelines } from './gather/final-gather.ts';
import { LightChanges } from './light-changes.ts';
import { compileAhead } from './pipelines.ts';
import { automaticSpacing } from '../../probes/clipmap.ts';
import { POOL } from './probes/constants.ts';
import { DdgiVolume, lookStride, probePipelines, type Seeds } from './probes/ddgi-volume.ts';
import type { Questions } from './probes/questions.ts';
import type { RayScene } from './ray-scene.ts';
import { REFLECTIONS } from './reflections/lazy.ts';
import { Disturbances } from './screen/disturbances.ts';
import type { ScreenHistory, ScreenInputs } from './screen/history.ts';
import { DEFAULT_GI_SETTINGS, type GiSettings, type GiStats } from '../../probes/settings.ts';
import { Tracers } from './tracers.ts';

/** What all the views share of a scene's bounced light on one device: the DDGI probes, the emitters and the tracer. */
export class ProbeLight {
  settings = DEFAULT_GI_SETTINGS;
  /** Whether the next frame may trace. */
  advancing = false;
  /** Whether each frame's probes are sorted by place. Only a benchmark turns it off. */
  ordered = true;
  /** Fires when it needs a frame. */
  readonly woke = new Signal();
  readonly volume: DdgiVolume;
  readonly tracers: Tracers;
  readonly finishes: Finishes;
  /** That of each view, which must settle too before the light has converged. */
  readonly histories = new Set<ScreenHistory>();
  /** What the last frame's rays met, or would have. */
  drawn: RayScene | null = null;

  private emitters: SampledEmitters;
  private readonly lightChanges: LightChanges;
  private readonly disturbances: Disturbances;
  private questions: Questions | undefined;
  /** Each stays set, so that a light which flickers does not switch shaders. */
  private readonly lightTraits = { HAS_SUNS: 0, HAS_LAMPS: 0, EMITTERS: 0 };
  private drawnWith: GiSettings | null = null;
  /** The spacing of the finest probes, as they are or will be. */
  private spacing = 0;
  private traced = false;
  private readonly revisions = { worldRevision: 0, lightRevision: 0 };
  /** The frame being drawn, if questions wait for it. */
  private asked: RayScene | null = null;
  private reading: Promise<unknown> = Promise.resolve();
  private disposed = false;

  constructor(
    readonly memory: GpuMemory,
    private readonly world: World,
    private readonly lazyParts: LazyParts,
    warn: (message: string) => void,
  ) {
    this.volume = new DdgiVolume(memory);
    this.tracers = new Tracers(memory, world, warn);
    this.emitters = new NoEmitters(memory);
    this.lightChanges = new LightChanges(world);
    this.finishes = new Finishes(world);
    this.disturbances = new Disturbances(world);
  }

  get screenInputs(): ScreenInputs {
    const { revisions, disturbances, settings, advancing, tracers } = this;
    const { frame, settled } = this.volume.progress;
    const probes = { hasProbes: frame > 0, probesSettled: settled && !tracers.busy };
    return { ...revisions, ...probes, disturbances: disturbances.list, rayBudget: settings.rayBudget, advancing };
  }

  get reflects(): boolean {
    return this.settings.reflections && this.finishes.isPolished;
  }

  get hasQuestions(): boolean {
    return this.questions?.pending ?? false;
  }

  get converged(): boolean {
    for (const history of this.histories) if (!history.settled) return false;
    return this.volume.progress.settled && !this.tracers.busy && this.settings === this.drawnWith;
  }

  get stale(): boolean {
    return this.settings !== this.drawnWith || this.hasQuestions || (this.advancing && !this.converged);
  }

  get sharedBytes(): number {
    return this.tracers.sharedBytes;
  }

  get stats(): GiStats {
    const { progress, clipmap } = this.volume;
    const resting = !this.traced && progress.settled && { rays: 0, probes: 0 };
    const { spacing, cascades } = clipmap;
    return { ...progress.counts, ...resting, poolSize: POOL, spacing, cascades, tracer: this.tracers.activeName };
  }

  /** Asks for the code that the scene's materials call for. The first picture waits for what is asked for before it. */
  prepare(): void {
    const { finishes, memory } = this;
    finishes.update();
    if (this.reflects) this.lazyParts.get(REFLECTIONS);
    const Code = finishes.glows && this.emitters instanceof NoEmitters && this.lazyParts.get(EMITTERS);
    if (!Code) return;
    this.emitters.dispose();
    this.emitters = new Code(memory, this.world);
  }

  /** Takes in what has changed, and chooses the probes to update. A view after the first only asks for those it sees. */
  schedule(frame: PassFrame): void {
    const { volume, settings, advancing } = this;
    if (frame.isFirst) this.takeChanges(frame);
    // It stays awake long enough for every pixel to ask.
    if (frame.changed || this.isRelaid) volume.progress.wake(lookStride(frame) ** 2 + 1);
    if (!frame.isFirst) return this.traced ? volume.request(frame) : undefined;
    const scene = this.sceneOf(frame);
    if (!advancing && !volume.progress.frame) this.compile(scene);
    volume.seeds?.start(frame.encoder, () => volume.fit(scene, settings));
    this.traced = advancing && !volume.progress.settled && !this.tracers.waiting;
    if (this.traced) volume.schedule(scene, settings, this.ordered);
  }

  /** Traces what `schedule` chose, and uploads what the view's passes read of the probes. */
  trace(frame: PassFrame): void {
    const { volume, settings } = this;
    const scene = this.sceneOf(frame);
    if (frame.isFirst && this.traced) volume.trace(scene, settings);
    volume.upload(scene, settings);
    if (!frame.isFirst) return;
    this.drawnWith = settings;
    this.drawn = scene;
    this.asked = this.hasQuestions ? scene : null;
    this.reading = this.afterSubmission(this.traced);
  }

  /** The next frame shows them. */
  restore(seeds: Seeds): void {
    this.volume.seeds = seeds;
    this.drawnWith = null;
    this.woke.emit();
  }

  /** Resolves when `stats` and `converged` are those of the last frame. */
  settled(): Promise<unknown> {
    return this.reading;
  }

  /** The light of the sky, bounces and emissive surfaces. `normal` has unit length. The next frame answers it. */
  irradianceAt(Code: typeof Questions, point: Vec3Like, normal: Vec3Like): Promise<Vec3> {
    this.questions ??= new Code(this.memory, this.volume.store);
    const answer = this.questions.ask(point, normal);
    this.woke.emit();
    return answer;
  }

  /** Call it as soon as a frame is submitted, since the next may free what this one has bound. */
  answerQuestions(): void {
    const { asked } = this;
    this.asked = null;
    if (asked) this.questions?.answer(asked, this.spacing, this.settings.intensity);
  }

  dispose(): void {
    this.disposed = true;
    const { volume, tracers, emitters, lightChanges, finishes, disturbances, questions } = this;
    for (const part of [volume, tracers, emitters, lightChanges, finishes, disturbances, questions]) part?.dispose();
  }

  sceneOf(frame: PassFrame): RayScene {
    const { tracers, emitters, lightTraits, finishes } = this;
    return { frame, tracer: tracers.active, emitters, lightTraits, finishes: finishes.constants };
  }

  /** Whether the probes must be laid out anew. */
  private get isRelaid(): boolean {
    const { settings, drawnWith } = this;
    return settings.spacing !== drawnWith?.spacing || settings.cascades !== drawnWith.cascades;
  }

  /** Builds the pipelines side by side, while the GPU is busy with a frame that needs none of them. */
  private compile(scene: RayScene): void {
    const recipes = [...gatherPipelines(scene), ...probePipelines(scene)];
    this.reading = Promise.all([this.reading, ...recipes.map((recipe) => compileAhead(this.memory.device, recipe))]);
  }

  /** Brings the tracer and the emitters up to date, and wakes the probes for whatever is new. */
  private takeChanges(frame: PassFrame): void {
    this.prepare();
    const { volume, emitters, lightTraits, settings, drawnWith } = this;
    const { encoder, timer, origin, viewpoint, lights } = frame;
    const eye = vec3.addScaled([0, 0, 0], origin, viewpoint.eye, 1);
    const bounds = drawnWith ? this.tracers.active.bounds : this.world.visibleBounds();
    this.spacing = settings.spacing ?? automaticSpacing(bounds, volume.clipmap.spacing);
    const bodiesChanged = this.tracers.update({ encoder, timer, eye, spacing: this.spacing }, settings);
    const worldChanged = emitters.update(origin) || bodiesChanged;
    const lightChanged = this.lightChanges.take(frame) || worldChanged;
    if (lightChanged) volume.disturb(bodiesChanged);
    this.revisions.worldRevision += Number(worldChanged);
    this.revisions.lightRevision += Number(lightChanged || this.isRelaid);
    this.disturbances.update(eye, this.advancing && !this.tracers.waiting);
    lightTraits.HAS_SUNS ||= Number(lights.suns.length > 0);
    lightTraits.HAS_LAMPS ||= Number(lights.lamps.length > 0);
    lightTraits.EMITTERS ||= Number(emitters.count > 0);
  }

  private async afterSubmission(traced: boolean): Promise<unknown> {
    const { tracers, reading: earlier } = this;
    // The renderer submits the frame before this goes on.
    await Promise.resolve();
    if (this.disposed) return;
    return Promise.all([earlier, traced && this.volume.progress.read(), tracers.settled()]);
  }
}
