import { Signal } from '../../../core/signal.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import { CachedGroup } from '../device/bindings.ts';
import type { GpuMemory } from '../device/memory.ts';
import { perDevice } from '../device/per-device.ts';
import type { AmbientShader, IndirectLight, LitFrame } from '../passes/indirect-light.ts';
import type { World } from '../../../world/world.ts';
import { Detail, DETAIL_BINDINGS } from './detail/detail.ts';
import { Emitters } from './detail/emitters.ts';
import { Surfaces } from './detail/surfaces.ts';
import code from './forward.wgsl';
import { LightChanges } from './light-changes.ts';
import { automaticSpacing } from './probes/clipmap.ts';
import { POOL } from './probes/constants.ts';
import { lookStride } from './probes/look-pass.ts';
import { drawMarkers } from './probes/markers.ts';
import { entriesFor, READ, SURFACES, UNIFORM, WRITE } from './probes/pipelines.ts';
import { ProbeField } from './probes/probe-field.ts';
import { Questions } from './probes/questions.ts';
import type { RayScene } from './probes/ray-pass.ts';
import { DEFAULT_GI_SETTINGS, type GiSettings, type GiStats } from './settings.ts';
import { Tracers } from './tracers.ts';

const forwardLayout = perDevice((device) => {
  const entries = entriesFor(GPUShaderStage.FRAGMENT, [UNIFORM, READ, WRITE, READ, READ, SURFACES]);
  return device.createBindGroupLayout({ entries: [...entries, ...DETAIL_BINDINGS] });
});

/** A scene's bounced light on one device: the probes, the detail below their spacing, and the tracer that both use. */
export class ProbeLight implements IndirectLight {
  settings = DEFAULT_GI_SETTINGS;
  /** Whether the next frame may trace. */
  advancing = false;
  /** Whether each frame's probes are sorted by place. Only a benchmark turns it off. */
  ordered = true;
  /** Fires when it needs a frame. */
  readonly woke = new Signal();
  readonly field: ProbeField;
  readonly tracers: Tracers;

  private readonly emitters: Emitters;
  private readonly surfaces: Surfaces;
  private readonly detail: Detail;
  private readonly lightChanges: LightChanges;
  private readonly questions: Questions;
  private readonly group = new CachedGroup();
  /** Each stays set, so that a light which flickers does not switch shaders. */
  private readonly lightTraits = { HAS_SUNS: 0, HAS_LAMPS: 0, EMITTERS: 0 };
  private drawnWith: GiSettings | null = null;
  /** Of the finest probes, as they are or will be. */
  private spacing = 0;
  private traced = false;
  /** The frame being drawn, if questions wait for it. */
  private asked: RayScene | null = null;
  private reading: Promise<unknown> = Promise.resolve();
  private disposed = false;

  constructor(
    private readonly memory: GpuMemory,
    private readonly world: World,
    warn: (message: string) => void,
  ) {
    this.field = new ProbeField(memory);
    this.tracers = new Tracers(memory, world, warn);
    this.emitters = new Emitters(memory, world);
    this.surfaces = new Surfaces(memory);
    this.detail = new Detail(memory);
    this.lightChanges = new LightChanges(world);
    this.questions = new Questions(memory, this.field.store);
  }

  get shader(): AmbientShader {
    const constants = { ...this.lightChanges.finishes, AREA_LIGHT: this.lightTraits.EMITTERS };
    return { code, constants, layout: forwardLayout(this.memory.device) };
  }

  get converged(): boolean {
    return this.field.progress.settled && this.detail.settled && !this.tracers.busy && this.settings === this.drawnWith;
  }

  get stale(): boolean {
    return this.settings !== this.drawnWith || this.questions.pending || (this.advancing && !this.converged);
  }

  get sharedBytes(): number {
    return this.tracers.sharedBytes;
  }

  get stats(): GiStats {
    const { progress, clipmap } = this.field;
    const resting = !this.traced && progress.settled && { rays: 0, probes: 0 };
    const { spacing, cascades } = clipmap;
    return { ...progress.counts, ...resting, poolSize: POOL, spacing, cascades, tracer: this.tracers.activeName };
  }

  prepare(frame: LitFrame): GPUBindGroup {
    const { field, emitters, surfaces, settings, advancing } = this;
    const worldChanged = this.takeChanges(frame);
    const tracer = this.tracers.active;
    const scene = { frame, tracer, emitters, lightTraits: this.lightTraits };
    if (!advancing && !field.progress.frame) this.reading = Promise.all([this.reading, field.compile(scene)]);
    surfaces.draw(frame);
    this.traced = advancing && !field.progress.settled && !this.tracers.waiting;
    if (this.traced) field.advance(scene, surfaces.view, settings, this.ordered);
    field.upload(scene, settings);
    this.detail.encode(frame, { surfaces, emitters, tracer, spacing: this.spacing, worldChanged, advancing });
    this.drawnWith = settings;
    this.asked = this.questions.pending ? scene : null;
    this.reading = this.afterSubmission(this.traced);
    return this.bindForward();
  }

  overlay(pass: GPURenderPassEncoder, { view }: LitFrame): void {
    if (view === 'probes') drawMarkers(this.memory.device, pass, this.field.store);
  }

  /** Resolves when `stats` and `converged` are those of the last frame. */
  settled(): Promise<unknown> {
    return this.reading;
  }

  /** Of the sky, bounces and emissive surfaces. `normal` has unit length. The next frame answers it. */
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
    const { field, tracers, emitters, surfaces, detail, lightChanges, questions } = this;
    for (const part of [field, tracers, emitters, surfaces, detail, lightChanges, questions]) part.dispose();
  }

  /** Wakes the probes for whatever is new. Returns whether a ray could tell. */
  private takeChanges(frame: LitFrame): boolean {
    const { field, emitters, lightTraits, settings, drawnWith } = this;
    const { encoder, timer, origin, viewpoint, lights } = frame;
    const eye = vec3.addScaled([0, 0, 0], origin, viewpoint.eye, 1);
    const bounds = drawnWith ? this.tracers.active.bounds : this.world.visibleBounds();
    this.spacing = settings.spacing ?? automaticSpacing(bounds, field.clipmap.spacing);
    const bodiesChanged = this.tracers.update({ encoder, timer, eye, spacing: this.spacing }, settings);
    const worldChanged = emitters.update(origin) || bodiesChanged;
    if (this.lightChanges.take(frame) || worldChanged) field.disturb(bodiesChanged);
    const relaid = settings.spacing !== drawnWith?.spacing || settings.cascades !== drawnWith.cascades;
    // Long enough for every pixel to ask.
    if (frame.changed || relaid) field.progress.wake(lookStride(viewpoint) ** 2 + 1);
    lightTraits.HAS_SUNS ||= Number(lights.suns.length > 0);
    lightTraits.HAS_LAMPS ||= Number(lights.lamps.length > 0);
    lightTraits.EMITTERS ||= Number(emitters.count > 0);
    return worldChanged;
  }

  private async afterSubmission(traced: boolean): Promise<unknown> {
    const { tracers, reading: earlier } = this;
    // The renderer submits the frame before this goes on.
    await Promise.resolve();
    if (this.disposed) return;
    return Promise.all([earlier, traced && this.field.progress.read(), tracers.settled()]);
  }

  private bindForward(): GPUBindGroup {
    const { gi, grid, stamps, probes, texels } = this.field.store;
    const { entries } = this.detail;
    const { view } = this.surfaces;
    return this.group.get([entries, view], () => {
      const resources = [...[gi, grid, stamps, probes, texels].map((buffer) => ({ buffer })), view];
      const own = resources.map((resource, binding) => ({ binding, resource }));
      return this.memory.device.createBindGroup({ layout: this.shader.layout, entries: [...own, ...entries] });
    });
  }
}
