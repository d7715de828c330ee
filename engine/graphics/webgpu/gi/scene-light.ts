import { differ } from '../../../core/differ.ts';
import { messageOf } from '../../../core/errors.ts';
import { LazyModule } from '../../../core/lazy-module.ts';
import { Signal } from '../../../core/signal.ts';
import { normalize, type Vec3, type Vec3Like } from '../../../core/vec3.ts';
import type { Scene } from '../../../scene/scene.ts';
import type { Renderer } from '../../backend.ts';
import { Display } from '../../display.ts';
import { AMBIENT_VIEWS } from '../../look.ts';
import { FramePacer, type RayWork } from '../../pacing/frame-pacer.ts';
import type { TracedRays } from '../../pacing/pace.ts';
import { lostSoon } from '../../lost-soon.ts';
import type { BouncedLight } from '../../probes/bounced-light.ts';
import type { ProbeSet } from '../../probes/probe-set.ts';
import { cameraView } from '../../views/view.ts';
import { PassList } from '../passes/pass-list.ts';
import { UPSCALING } from '../passes/upscaling/lazy.ts';
import { giPasses } from './passes.ts';
import { ProbeLight } from './probe-light.ts';
import { MARKERS } from './probes/lazy-markers.ts';
import { DEFAULT_GI_SETTINGS, type GiSettings, type GiStats } from '../../probes/settings.ts';

/** Milliseconds that a question waits for a frame of a running scene, before one is drawn for it. */
const QUESTION_PATIENCE = 200;

const questionCode = new LazyModule(() => import('./probes/questions.ts'));
const savingCode = new LazyModule(() => import('./probes/saved/saved-probes.ts'));

/** A scene's bounced light. It adds its passes to the scene, says which frames trace, and outlives a lost device. */
export class SceneLight implements BouncedLight, RayWork {
  /** Fires each time that `converged` turns true after tracing. */
  readonly rested = new Signal();
  readonly reported = new Signal<[level: 'error' | 'warning', message: string]>();
  /** Made by the first frame that shows them, on each device. */
  probes: ProbeLight | null = null;
  settings = DEFAULT_GI_SETTINGS;
  adaptsRays = true;

  private readonly display: Display;
  private readonly pacer: FramePacer;
  private readonly stops: (() => void)[];
  /** Whether the world or the settings changed since the probes last saw a frame. */
  private edited = true;
  /** The camera and the sky as they were then. */
  private seen: unknown[] = [];
  private resting = false;
  private asked = false;
  private finished: Promise<unknown> = Promise.resolve();

  constructor(private readonly scene: Scene) {
    const passList = scene.system(PassList);
    const display = (this.display = scene.system(Display));
    // The GPU may have refused an earlier tag's passes, but a new tag gets a try of its own.
    display.without.bouncedLight = false;
    this.pacer = display.pacer ??= new FramePacer(scene);
    this.pacer.rayWork = this;
    this.stops = [
      scene.world.changed.listen(() => (this.edited = true)),
      passList.detaching.listen(() => this.stop()),
      ...giPasses(
        () => this.openProbes(),
        () => this.probes?.sharedBytes ?? 0,
      ).map((pass) => passList.add(pass)),
    ];
  }

  get isOn(): boolean {
    return this.pacer.rayWork === this && !this.display.without.bouncedLight;
  }

  get shown(): boolean {
    return this.isOn && AMBIENT_VIEWS.includes(this.display.look.view);
  }

  get refined(): boolean {
    return this.probes?.converged ?? false;
  }

  get converged(): boolean {
    return this.refined && !this.pacer.reduced && !this.moved;
  }

  get stats(): GiStats | undefined {
    const { probes } = this;
    return probes?.converged ? { ...probes.stats, rays: 0, probes: 0 } : probes?.stats;
  }

  /** With `adaptsRays`, a slow device may trace less than the budget. */
  configure(settings: GiSettings, adaptsRays: boolean): void {
    this.adaptsRays = adaptsRays;
    if (!differ(Object.values(settings), Object.values(this.settings))) return;
    this.settings = settings;
    this.edited = true;
    if (this.probes) this.probes.settings = settings;
    this.scene.requestFrame();
  }

  async irradianceAt(point: Vec3Like, normal: Vec3Like): Promise<Vec3> {
    const { display } = this;
    const { Questions } = questionCode.current ?? (await questionCode.load());
    for (;;) {
      await this.scene.wake();
      const { renderer } = display;
      if (!this.isOn) throw new Error('it was turned off before it could answer');
      if (!renderer) throw new Error(display.unavailable ?? 'its scene is not in a page');
      const probes = this.openProbes();
      const answer = probes.irradianceAt(Questions, point, normalize([0, 0, 0], normal));
      this.askForFrame();
      try {
        return await answer;
      } catch (error) {
        if (probes === this.probes) await lostSoon(renderer);
        if (probes === this.probes) throw error;
      }
    }
  }

  async snapshot(signal: AbortSignal): Promise<ProbeSet> {
    return (await savingCode.load()).snapshot(this.scene, this, signal);
  }

  async restore(probes: ProbeSet, isOutdated: () => boolean): Promise<void> {
    await (await savingCode.load()).restore(this.scene, this, probes, isOutdated);
  }

  openProbes(): ProbeLight {
    if (this.probes) return this.probes;
    const { memory } = this.scene.system(PassList);
    if (!memory) throw new Error('it needs WebGPU');
    // It is not sent from inside the frame, since a listener may change the scene.
    const warn = (message: string): void => queueMicrotask(() => this.reported.emit('warning', message));
    const probes = (this.probes = new ProbeLight(memory, this.scene.world, this.display.lazyParts, warn));
    probes.settings = this.settings;
    probes.woke.listen(() => this.scene.requestFrame());
    probes.tracers.failed.listen((message) => this.reported.emit('error', message));
    return probes;
  }

  beforeFrame(advancing: boolean, rayShare: number): void {
    const probes = this.openProbes();
    const rayBudget = this.settings.rayBudget * rayShare;
    probes.advancing = advancing;
    probes.prepare();
    if (this.display.look.view === 'probes') this.display.lazyParts.get(MARKERS);
    // At rest, new settings would only cost a frame.
    if (advancing && (this.moved || !probes.converged) && rayBudget !== probes.settings.rayBudget) {
      probes.settings = { ...this.settings, rayBudget };
    }
  }

  upscales(): boolean {
    const pass = this.display.lazyParts.get(UPSCALING);
    const passList = this.scene.system(PassList);
    if (pass && !passList.passes.has(pass)) this.stops.push(passList.add(pass));
    return pass !== null && !this.display.without.postProcessing;
  }

  traced(): TracedRays {
    const probes = this.openProbes();
    const { rayBudget } = probes.settings;
    return { kind: probes.tracers.activeName, passName: 'probeRays', load: () => probes.stats.rays / rayBudget };
  }

  afterFrame(finished: Promise<number | undefined> | null): void {
    const probes = this.openProbes();
    this.edited = false;
    this.asked &&= probes.hasQuestions;
    this.seen = this.surroundings;
    this.resting &&= probes.converged;
    if (finished) this.finished = this.follow(probes, finished);
    else this.review();
    // A picture that is drawn into another target must not trace a second time.
    probes.advancing = false;
  }

  settled(): Promise<unknown> {
    return this.finished;
  }

  dispose(): void {
    this.stop();
    for (const stop of this.stops) stop();
    this.pacer.rayWork = null;
  }

  /** What its picture depends on, besides the world and the settings. */
  private get surroundings(): unknown[] {
    const { node, lens } = this.scene.camera;
    const { sky, skyIntensity, skyRotation } = this.display.look;
    return [...node.matrix, ...Object.values(lens), sky, skyIntensity, skyRotation];
  }

  private get moved(): boolean {
    return this.edited || differ(this.surroundings, this.seen);
  }

  private stop(): void {
    this.probes?.dispose();
    this.probes = null;
    this.resting = this.asked = false;
  }

  private async follow(probes: ProbeLight, finished: Promise<number | undefined>): Promise<void> {
    const { tracers, advancing, settings } = probes;
    const [tracer, counted] = [tracers.activeName, probes.settled()];
    const share = settings.rayBudget / this.settings.rayBudget;
    const need = probes.finishes.constants.MIRRORS ? 'detail' : this.pacer.reduced ? 'speed' : null;
    if (this.scene.running && !probes.converged) this.scene.requestFrame();
    const rayTime = await finished;
    await counted;
    if (probes !== this.probes) return;
    const load = probes.stats.rays / settings.rayBudget;
    if (advancing && rayTime !== undefined) tracers.record(tracer, rayTime / share, load, need);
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
    const framesCome = this.shown && scene.running && scene.onScreen && !scene.stepping;
    setTimeout(() => this.drawForQuestions(), framesCome ? QUESTION_PATIENCE : 0);
  }

  private async drawForQuestions(): Promise<void> {
    const { display } = this;
    await display.available();
    if (this.asked && this.shown) display.draw(this.scene.camera);
    // The canvas may have no size, or show a view without bounced light.
    const { renderer } = display;
    if (!this.asked || !renderer) return;
    try {
      await this.drawUnseen(renderer);
    } catch (error) {
      this.reported.emit('error', `could not be read: ${messageOf(error)}.`);
      this.stop();
    }
  }

  /** Runs its passes for a picture of one pixel, which nobody sees. */
  private async drawUnseen(renderer: Renderer): Promise<void> {
    const { display } = this;
    const target = renderer.createTarget();
    const look = { ...display.look, view: 'lit', exposure: 1 } as const;
    const draw = (): void => {
      this.beforeFrame(false, 1);
      target.draw({ views: [cameraView(this.scene.camera, 1, 1)], look, width: 1, height: 1 });
      this.afterFrame(null);
    };
    try {
      // The view on the canvas may have needed less of the renderer's code than a lit one does.
      do {
        target.prepare(look);
        await display.lazyParts.settled();
      } while (display.lazyParts.loading);
      if (this.asked && renderer === display.renderer) await renderer.checked(draw);
    } finally {
      target.dispose();
    }
  }
}
