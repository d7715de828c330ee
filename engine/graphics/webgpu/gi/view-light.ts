import { createGroup } from '../device/bindings.ts';
import { Resource, type PassContext, type PassFrame, type PassInstance } from '../passes/pass.ts';
import { AMBIENT } from '../passes/resources.ts';
import code from './forward.wgsl';
import { FinalGather, screenResources, type GatherFrame } from './gather/final-gather.ts';
import { layoutFor, READ, SCREEN_BINDINGS } from './pipelines.ts';
import type { ProbeLight } from './probe-light.ts';
import { MARKERS } from './probes/lazy-markers.ts';
import { REFLECTIONS } from './reflections/lazy.ts';
import type { Reflections } from './reflections/reflections.ts';
import { ScreenHistory } from './screen/history.ts';

const FORWARD = { code, layout: layoutFor(['FRAGMENT'], [...SCREEN_BINDINGS, READ]) };

export const SITES = new Resource<ViewLight>('the sites');

/** One view's part of bounced light: what is traced from its picture, and what its forward pass binds. */
export class ViewLight implements PassInstance {
  private readonly history: ScreenHistory;
  private readonly gather: FinalGather;
  private reflections: Reflections | null = null;
  /** The one that the last frame was drawn with. */
  private light: ProbeLight | undefined;
  private job!: GatherFrame;
  /** Whether this frame takes samples. */
  private samples = false;
  /** Whether no frame has been whole yet. */
  private isStarting = true;
  /** Whether the last frame should have shown the probes, but their code had not come. */
  private lacksMarkers = false;

  constructor(
    private readonly currentLight: () => ProbeLight,
    private readonly context: PassContext,
  ) {
    const { memory } = context;
    this.history = new ScreenHistory(memory);
    this.gather = new FinalGather(memory);
  }

  get stale(): boolean {
    return (this.light?.stale ?? true) || (this.lacksMarkers && MARKERS.code.current !== null);
  }

  /** The first of a frame's three steps, which `traceGather` and `resolve` follow. */
  encode(frame: PassFrame): void {
    const { history } = this;
    const light = this.currentLight();
    light.histories.add(history);
    this.job = { scene: light.sceneOf(frame), store: light.volume.store, history };
    this.samples = history.advance(
      frame,
      light.screenInputs,
      this.fitReflections(light, frame) || light !== this.light,
    );
    this.light = light;
    if (this.samples) this.gather.place(this.job);
    SITES.write(frame, this);
  }

  traceGather(): void {
    if (this.samples) this.gather.trace(this.job);
  }

  resolve(frame: PassFrame): void {
    const { job, gather, reflections } = this;
    const { device } = this.context.memory;
    const { GLOSSY, METALS } = job.scene.finishes;
    if (this.samples) {
      gather.resolve(job);
      reflections?.encode(job);
    }
    const forward = reflections?.forward ?? FORWARD;
    const layout = forward.layout(device);
    const own = [{ buffer: gather.resolved }, ...(reflections ? [reflections.result] : [])];
    const drawMarkers = frame.look.view === 'probes' && this.context.host.lazyParts.get(MARKERS);
    this.lacksMarkers = drawMarkers === null;
    AMBIENT.write(frame, {
      shader: { code: forward.code, constants: { GLOSSY, METALS, AREA_LIGHT: job.scene.lightTraits.EMITTERS }, layout },
      group: createGroup(device, layout, [...screenResources(job), ...own]),
      overlay: drawMarkers ? (pass) => drawMarkers(device, pass, job.store) : undefined,
    });
  }

  submitted(): void {
    this.light?.answerQuestions();
    // So its samples do not depend on how many frames went by while code and pipelines came.
    this.isStarting &&= this.context.host.lazyParts.loading;
    if (this.isStarting) this.history.rewind();
  }

  dispose(): void {
    this.light?.histories.delete(this.history);
    this.history.dispose();
    this.gather.dispose();
    this.reflections?.dispose();
  }

  /** Returns whether they have just been turned on, or the fog in them has changed. */
  private fitReflections({ reflects }: ProbeLight, frame: PassFrame): boolean {
    const Code = reflects && this.context.host.lazyParts.get(REFLECTIONS);
    if (Boolean(Code) !== Boolean(this.reflections)) {
      this.reflections?.dispose();
      this.reflections = Code ? new Code(this.context) : null;
    }
    return this.reflections?.takeFog(frame) ?? false;
  }
}
