import { Signal } from '../../../core/signal.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import type { GpuMemory } from '../device/memory.ts';
import { DEPTH } from '../passes/gbuffer/gbuffer.ts';
import type { PassFrame } from '../passes/pass.ts';
import type { World } from '../../../world/world.ts';
import type { Detail, DetailInputs } from './detail/detail.ts';
import { Emitters } from './detail/emitters.ts';
import { LightChanges } from './light-changes.ts';
import { automaticSpacing } from './probes/clipmap.ts';
import { POOL } from './probes/constants.ts';
import { lookStride } from './probes/look-pass.ts';
import { DdgiVolume } from './probes/ddgi-volume.ts';
import { Questions } from './probes/questions.ts';
import type { RayScene } from './probes/ray-pass.ts';
import { DEFAULT_GI_SETTINGS, type GiSettings, type GiStats } from './settings.ts';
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
  /** The screen-space detail of each view, which must settle too before the light has converged. */
  readonly details = new Set<Detail>();

  private readonly emitters: Emitters;
  private readonly lightChanges: LightChanges;
  private readonly questions: Questions;
  /** Each stays set, so that a light which flickers does not switch shaders. */
  private readonly lightTraits = { HAS_SUNS: 0, HAS_LAMPS: 0, EMITTERS: 0 };
  private drawnWith: GiSettings | null = null;
  /** The spacing of the finest probes, as they are or will be. */
  private spacing = 0;
  private traced = false;
  /** Whether this frame has a change that a ray could tell. */
  private worldChanged = false;
  /** The frame being drawn, if questions wait for it. */
  private asked: RayScene | null = null;
  private reading: Promise<unknown> = Promise.resolve();
  private disposed = false;

  constructor(
    memory: GpuMemory,
    private readonly world: World,
    warn: (message: string) => void,
  ) {
    this.volume = new DdgiVolume(memory);
    this.tracers = new Tracers(memory, world, warn);
    this.emitters = new Emitters(memory, world);
    this.lightChanges = new LightChanges(world);
    this.questions = new Questions(memory, this.volume.store);
  }

  /** The overrides of forward.wgsl. */
  get forwardConstants(): Record<string, number> {
    return { ...this.lightChanges.finishes, AREA_LIGHT: this.lightTraits.EMITTERS };
  }

  get detailInputs(): DetailInputs {
    const { emitters, spacing, worldChanged, advancing } = this;
    return { emitters, tracer: this.tracers.active, spacing, worldChanged, advancing };
  }

  get hasQuestions(): boolean {
    return this.questions.pending;
  }

  get converged(): boolean {
    for (const detail of this.details) if (!detail.settled) return false;
    return this.volume.progress.settled && !this.tracers.busy && this.settings === this.drawnWith;
  }

  get stale(): boolean {
    return this.settings !== this.drawnWith || this.questions.pending || (this.advancing && !this.converged);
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

  /** Takes in what has changed, and chooses the probes to update. A view after the first only asks for those it sees. */
  schedule(frame: PassFrame): void {
    const { volume, settings, advancing } = this;
    const gBuffer = DEPTH.read(frame);
    if (frame.isFirst) this.takeChanges(frame);
    // It stays awake long enough for every pixel to ask.
    if (frame.changed || this.isRelaid) volume.progress.wake(lookStride(frame.viewpoint) ** 2 + 1);
    if (!frame.isFirst) return this.traced ? volume.request(frame, gBuffer) : undefined;
    const scene = this.sceneOf(frame);
    if (!advancing && !volume.progress.frame) this.reading = Promise.all([this.reading, volume.compile(scene)]);
    this.traced = advancing && !volume.progress.settled && !this.tracers.waiting;
    if (this.traced) volume.schedule(scene, gBuffer, settings, this.ordered);
  }

  /** Traces what `schedule` chose, and uploads what the view's passes read of the probes. */
  trace(frame: PassFrame): void {
    const { volume, settings } = this;
    const scene = this.sceneOf(frame);
    if (frame.isFirst && this.traced) volume.trace(scene, settings);
    volume.upload(scene, settings);
    if (!frame.isFirst) return;
    this.drawnWith = settings;
    this.asked = this.questions.pending ? scene : null;
    this.reading = this.afterSubmission(this.traced);
  }

  /** Resolves when `stats` and `converged` are those of the last frame. */
  settled(): Promise<unknown> {
    return this.reading;
  }

  /** The light of the sky, bounces and emissive surfaces. `normal` has unit length. The next frame answers it. */
  irradianceAt(point: Vec3Like, normal: Vec3Like): Promise<Vec3> {
    const answer = this.questions.ask(point, normal);
    this.woke.emit();
    return answer;
  }

  /** Call it as soon as a frame is submitted, since the next may free what this one has bound. */
  answerQuestions(): void {
    const { asked } = this;
    this.asked = null;
    if (asked) this.questions.answer(asked, this.spacing, this.settings.intensity);
  }

  dispose(): void {
    this.disposed = true;
    for (const part of [this.volume, this.tracers, this.emitters, this.lightChanges, this.questions]) part.dispose();
  }

  /** Whether the probes must be laid out anew. */
  private get isRelaid(): boolean {
    const { settings, drawnWith } = this;
    return settings.spacing !== drawnWith?.spacing || settings.cascades !== drawnWith.cascades;
  }

  private sceneOf(frame: PassFrame): RayScene {
    return { frame, tracer: this.tracers.active, emitters: this.emitters, lightTraits: this.lightTraits };
  }

  /** Brings the tracer and the emitters up to date, and wakes the probes for whatever is new. */
  private takeChanges(frame: PassFrame): void {
    const { volume, emitters, lightTraits, settings, drawnWith } = this;
    const { encoder, timer, origin, viewpoint, lights } = frame;
    const eye = vec3.addScaled([0, 0, 0], origin, viewpoint.eye, 1);
    const bounds = drawnWith ? this.tracers.active.bounds : this.world.visibleBounds();
    this.spacing = settings.spacing ?? automaticSpacing(bounds, volume.clipmap.spacing);
    const bodiesChanged = this.tracers.update({ encoder, timer, eye, spacing: this.spacing }, settings);
    this.worldChanged = emitters.update(origin) || bodiesChanged;
    if (this.lightChanges.take(frame) || this.worldChanged) volume.disturb(bodiesChanged);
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
