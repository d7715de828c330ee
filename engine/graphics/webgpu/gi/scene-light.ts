import { messageOf } from '../../../core/errors.ts';
import { Signal } from '../../../core/signal.ts';
import { normalize, type Vec3, type Vec3Like } from '../../../core/vec3.ts';
import { ProbeLight } from './probe-light.ts';
import { DEFAULT_GI_SETTINGS, type GiSettings, type GiStats } from './settings.ts';
import { AMBIENT_VIEWS } from '../../look.ts';
import type { Renderer } from '../renderer.ts';
import { Display, type Occasion, type Painter, type Picture } from '../../display.ts';
import { lostSoon } from '../../read-picture.ts';
import type { Scene } from '../../../scene/scene.ts';
import { Pace } from '../../pacing/pace.ts';

/** Milliseconds that a question waits for a frame of a running scene, before one is drawn for it. */
const QUESTION_PATIENCE = 200;

const differ = (a: readonly unknown[], b: readonly unknown[]): boolean => a.some((item, i) => !Object.is(item, b[i]));

/** A scene's bounced light. It draws the scene's frames, says which of them trace, and outlives a lost device. */
export class SceneLight implements Painter {
  /** Fires each time that `converged` turns true after tracing. */
  readonly rested = new Signal();
  readonly reported = new Signal<[level: 'error' | 'warning', message: string]>();
  /** Made by the first frame that shows them, on each device. */
  probes: ProbeLight | null = null;
  settings = DEFAULT_GI_SETTINGS;

  private readonly display: Display;
  private readonly pace = new Pace(() => this.scene.running && !this.converged);
  private readonly stops: (() => void)[];
  /** Whether the world or the settings changed since the probes last saw a frame. */
  private edited = true;
  /** What else they saw then. */
  private seen: unknown[] = [];
  private reduced = false;
  private resting = false;
  private putOff = false;
  private asked = false;
  private finished: Promise<unknown> = Promise.resolve();

  constructor(private readonly scene: Scene) {
    this.display = scene.system(Display);
    this.display.painter = this;
    this.stops = [
      scene.world.changed.listen(() => (this.edited = true)),
      scene.addFrameHook('light', { settled: () => this.finished }),
    ];
  }

  get converged(): boolean {
    return Boolean(this.probes?.converged) && !this.reduced && !this.moved;
  }

  get stats(): GiStats | undefined {
    const { probes } = this;
    return probes?.converged ? { ...probes.stats, rays: 0, probes: 0 } : probes?.stats;
  }

  get sharedBytes(): number {
    return this.probes?.sharedBytes ?? 0;
  }

  /** With `adaptsRays`, a slow device may trace less than the budget. */
  configure(settings: GiSettings, adaptsRays: boolean): void {
    this.pace.governor.adaptsRays = adaptsRays;
    if (!differ(Object.values(settings), Object.values(this.settings))) return;
    this.settings = settings;
    this.edited = true;
    if (this.probes) this.probes.settings = settings;
    this.scene.requestFrame();
  }

  async irradianceAt(point: Vec3Like, normal: Vec3Like): Promise<Vec3> {
    const { display } = this;
    for (;;) {
      await this.scene.wake();
      const { renderer } = display;
      if (display.painter !== this) throw new Error('it was turned off before it could answer');
      if (!renderer) throw new Error(display.unavailable ?? 'its scene is not in a page');
      const probes = this.probesOn(renderer);
      const answer = probes.irradianceAt(point, normalize([0, 0, 0], normal));
      this.askForFrame();
      try {
        return await answer;
      } catch (error) {
        if (probes === this.probes) await lostSoon(renderer.device);
        if (probes === this.probes) throw error;
      }
    }
  }

  draw(renderer: Renderer, picture: Picture, occasion: Occasion): boolean {
    const [camera, look, width, height] = picture;
    if (AMBIENT_VIEWS.includes(look.view)) return this.paint(renderer, picture, occasion);
    // The canvas shows only the second.
    if (this.asked) this.paint(renderer, [camera, { ...look, view: 'lit' }, width, height, null], 'demand');
    return renderer.draw(...picture);
  }

  stop(): void {
    this.probes?.dispose();
    this.probes = null;
    this.resting = this.asked = false;
  }

  dispose(): void {
    this.stop();
    for (const stop of this.stops) stop();
    this.display.painter = null;
    this.scene.requestFrame();
  }

  private get outlook(): unknown[] {
    const { display } = this;
    const { camera } = this.scene;
    return [...camera.node.matrix, ...Object.values(camera.lens), display.look.sky, display.look.skyIntensity];
  }

  private get moved(): boolean {
    return this.edited || differ(this.outlook, this.seen);
  }

  private probesOn({ memory }: Renderer): ProbeLight {
    if (this.probes) return this.probes;
    // Not from inside the frame, since a listener may change the scene.
    const warn = (message: string): void => queueMicrotask(() => this.reported.emit('warning', message));
    const probes = (this.probes = new ProbeLight(memory, this.scene.world, warn));
    probes.settings = this.settings;
    probes.woke.listen(() => this.scene.requestFrame());
    probes.tracers.failed.listen((message) => this.reported.emit('error', message));
    return probes;
  }

  private paint(renderer: Renderer, [camera, look, width, height]: Picture, occasion: Occasion): boolean {
    const { scene, pace, moved } = this;
    const byItself = occasion !== 'demand' && !scene.stepping;
    this.putOff = byItself && pace.busy;
    if (this.putOff) return false;

    const probes = this.probesOn(renderer);
    const advancing = (probes.advancing = occasion === 'frame');
    const governed = byItself && advancing;
    const affordable = pace.scaleFor(width * height, moved, probes.converged);
    const scale = governed ? affordable : 1;
    const rayBudget = this.settings.rayBudget * (governed ? pace.governor.rayShare : 1);
    // At rest, new settings would only cost a frame.
    if (advancing && (moved || !probes.converged) && rayBudget !== probes.settings.rayBudget) {
      probes.settings = { ...this.settings, rayBudget };
    }

    const drawn = renderer.draw(camera, look, Math.ceil(width * scale), Math.ceil(height * scale), null, probes);
    probes.answerQuestions();
    this.edited = this.asked = false;
    this.seen = this.outlook;
    this.reduced = scale < 1;
    this.resting &&= probes.converged;
    if (drawn) this.finished = this.follow(renderer, probes, governed);
    else this.review();
    return drawn;
  }

  private async follow(renderer: Renderer, probes: ProbeLight, governed: boolean): Promise<void> {
    const { tracers, advancing, settings } = probes;
    const [tracer, share, counted] = [
      tracers.activeName,
      settings.rayBudget / this.settings.rayBudget,
      probes.settled(),
    ];
    const load = (): number => probes.stats.rays / settings.rayBudget;
    if (this.scene.running && !probes.converged) this.scene.requestFrame();
    const rayTime = await this.pace.follow(renderer, tracer, governed ? load : null);
    // At once, since the probes may also be waiting for a worker.
    if (this.putOff) this.scene.requestFrame();
    await counted;
    if (probes !== this.probes) return;
    if (advancing && rayTime !== undefined) tracers.record(tracer, rayTime / share, load());
    this.review();
  }

  /** Asks for the next frame, or says that none is needed. */
  private review(): void {
    const { scene, converged } = this;
    if (scene.running && scene.onScreen && !converged) scene.requestFrame();
    if (!converged || this.resting) return;
    this.resting = true;
    queueMicrotask(() => this.rested.emit());
  }

  /** One frame answers all the questions that are waiting. */
  private askForFrame(): void {
    const { scene } = this;
    if (this.asked) return;
    this.asked = true;
    const framesCome = scene.running && scene.onScreen && !scene.stepping;
    setTimeout(() => this.drawForQuestions(), framesCome ? QUESTION_PATIENCE : 0);
  }

  private async drawForQuestions(): Promise<void> {
    const { display } = this;
    const { camera } = this.scene;
    await display.available();
    try {
      if (this.asked) display.draw(camera);
      // A scene with no size draws nothing.
      if (this.asked && display.renderer) this.draw(display.renderer, [camera, display.look, 1, 1, null], 'demand');
    } catch (error) {
      this.reported.emit('error', `could not be read: ${messageOf(error)}.`);
      this.stop();
    }
  }
}
