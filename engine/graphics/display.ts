import { messageOf } from '../core/errors.ts';
import { LazyModule } from '../core/lazy-module.ts';
import { Signal } from '../core/signal.ts';
import type { Scene } from '../scene/scene.ts';
import type { System } from '../scene/system.ts';
import type { Camera } from '../world/camera.ts';
import {
  MissingCode,
  type Backend,
  type BackendName,
  type Connection,
  type Renderer,
  type RendererHost,
} from './backend.ts';
import type { Feature, Features } from './features.ts';
import { LazyParts, type LazyPart } from './lazy-parts.ts';
import { DEFAULT_LOOK, type Look } from './look.ts';
import { MAX_TEXTURE_SIZE, type LevelFormat } from './materials/texture.ts';
import type { FramePacer, Occasion } from './pacing/frame-pacer.ts';
import { Recovery } from './recovery.ts';
import { cameraView, type RenderView } from './views/view.ts';

export interface DisplayStats {
  /** The back end that draws it; `null` until one has started, or where none can. */
  renderer: BackendName | null;
  /** Drawn so far. A still scene draws none. */
  frames: number;
  /** Milliseconds by pass in a recent frame; empty where the GPU has no timers. */
  gpuTime: Record<string, number>;
  /** The size of this scene's buffers and textures, those that it shares with other scenes included. */
  gpuBytes: number;
  /** Those that a recent frame drew, after culling and levels of detail, and without its shadows. */
  triangles: number;
}

/** Each correction may find that the picture was too bright or too dark to be metered, and call for another. */
const MOST_CORRECTIONS = 8;
/** A scene that has drawn this many frames by itself is moving, and one that never does has no need of pacing. */
const FRAMES_BEFORE_PACING = 4;

const PACER: LazyPart<typeof FramePacer> = {
  purpose: 'pace its frames',
  code: new LazyModule(async () => (await import('./pacing/frame-pacer.ts')).FramePacer),
};

/** Shows a world on a canvas. It loads a renderer, and starts it again after the device is lost or refuses a frame. */
export class Display implements System, RendererHost {
  readonly phase = 'draw';
  /** Why nothing can be drawn, in words for the visitor; `null` while there is hope. */
  unavailable: string | null = null;
  readonly statusChanged = new Signal();
  readonly deviceLost = new Signal<[message: string]>();
  /** Fires before each frame is drawn, or found to be the same as the last. */
  readonly drawing = new Signal<[Camera]>();
  /** As it is shown, which may be less than was asked for. */
  look = DEFAULT_LOOK;
  renderer: Renderer | null = null;
  /** Made when the scene first moves, or by a feature that traces rays. */
  pacer: FramePacer | null = null;
  declare sightOf: RendererHost['sightOf'];
  readonly lazyParts = new LazyParts({
    arrived: () => this.#applyLook(),
    failed: ({ feature, when }, message) => {
      // The page may have asked for something else meanwhile.
      if (feature && this.renderer && when?.(this.look, this.renderer.canvas.exposure)) this.#leaveOut(feature, true);
      this.scene.requestFrame();
      this.scene.failed.emit(message);
    },
  });

  #width = 0;
  #height = 0;
  #frames = 0;
  #framesByItself = 0;
  /** The one in use, and those to fall back on. There are none unless it is open. */
  #backends: readonly Backend[] = [];
  #connection: Connection | null = null;
  #starting: Promise<void> | null = null;
  #wantedLook = DEFAULT_LOOK;
  #createRenderer: (() => Renderer) | null = null;
  #lacksCode = false;
  #tidyQueued = false;
  #drawnAt = 0;
  /** Resolves when the GPU has accepted the last frame, or recovery has begun. */
  #accepted: Promise<unknown> | undefined;
  /** It stays set if drawing throws. */
  #painting = false;
  /** Whether the last picture was drawn, or put off, while some of its code was on its way. */
  #incomplete = false;
  readonly #recovery = new Recovery({
    renderer: () => this.renderer,
    restart: () => this.#restart(),
    paint: (renderer) => this.hasSize && this.#paint(renderer, this.scene.camera, 'demand'),
    finish: (cause, outcome) => {
      if (!outcome && this.#fallBack()) return this.scene.failed.emit(`is drawn with WebGL2: ${cause}.`);
      if (!outcome) this.#stopRenderer();
      this.#setStatus(outcome ? null : `This scene cannot be drawn: ${cause}.`);
      this.scene.failed.emit(`${outcome ?? 'cannot be drawn'}: ${cause}.`);
    },
  });

  constructor(
    readonly scene: Scene,
    readonly canvas = document.createElement('canvas'),
  ) {
    scene.world.changed.listen(() => this.#tidySoon());
  }

  get without(): Features {
    return this.#recovery.without;
  }

  get recovering(): boolean {
    return this.#recovery.underWay;
  }

  get hasSize(): boolean {
    return this.#width > 0 && this.#height > 0;
  }

  get stats(): DisplayStats {
    const { renderer } = this;
    const frames = this.#frames;
    return {
      renderer: renderer?.kind ?? null,
      frames,
      gpuTime: { ...renderer?.gpuTime },
      gpuBytes: renderer?.gpuBytes ?? 0,
      triangles: renderer?.triangles ?? 0,
    };
  }

  setLook(changes: Partial<Look>): void {
    const before = this.#wantedLook;
    const { view, sky, exposure } = (this.#wantedLook = { ...before, ...changes });
    // What was left out is tried again once the page asks for something else.
    const { without } = this;
    without.view &&= view === before.view;
    without.panorama &&= sky === before.sky;
    without.metering &&= exposure === before.exposure;
    without.toneMapping &&= !('toneMapping' in changes || 'exposure' in changes);
    this.#applyLook();
  }

  /** In device pixels. At 0 nothing is drawn. */
  resize(width: number, height: number): void {
    const fit = Math.min(1, MAX_TEXTURE_SIZE / Math.max(width, height));
    const [fitWidth, fitHeight] = [width, height].map((size) => size && Math.max(1, Math.round(size * fit)));
    if (fitWidth === this.#width && fitHeight === this.#height) return;
    this.#width = fitWidth;
    this.#height = fitHeight;
    this.scene.aspect = fitWidth / fitHeight || 1;
    this.scene.requestFrame();
  }

  /** Takes a share of the GPU through the first of these that works, as soon as loading may begin. */
  open(backends: readonly Backend[]): void {
    if (backends === this.#backends) return;
    this.release();
    this.#backends = backends;
    void this.scene.loading.started.then(() => this.#connect());
  }

  /** Asks again for any of the renderer's code that did not arrive. */
  retry(): void {
    if (this.#connection && this.#lacksCode) this.#starting = this.#start(this.#connection);
    for (const { feature } of this.lazyParts.retry()) {
      if (feature) this.#leaveOut(feature, false);
      else this.#applyLook();
    }
  }

  release(): void {
    this.#stopRenderer();
    this.#connection?.release?.();
    this.#backends = [];
    this.#connection = this.#starting = null;
  }

  /** Resolves once it can draw, or knows that it cannot. */
  async available(): Promise<void> {
    const { lazyParts } = this;
    const recovery = this.#recovery;
    this.#connect();
    for (let awaited; awaited !== this.#starting || lazyParts.loading || recovery.underWay;) {
      await (awaited = this.#starting);
      await recovery.finished;
      this.renderer?.canvas.prepare(this.look);
      await lazyParts.settled();
      await this.renderer?.canvas.prepared();
    }
  }

  /** The back end that it has a device of, if any, which is known before the renderer's code has arrived. */
  async mayDraw(): Promise<BackendName | null> {
    this.#connect();
    for (let asked; asked !== this.#connection;) {
      asked = this.#connection;
      if (asked && (await asked.device().catch(() => this.#starting))) return asked.kind;
    }
    return null;
  }

  /** Call it when an image begins to load, so that the code which draws it comes meanwhile. */
  expectTextures(): void {
    this.#connection?.expectTextures?.();
  }

  /** The block formats that textures may be given in, best first. */
  async compressedFormats(): Promise<LevelFormat[]> {
    await this.available();
    return this.renderer?.blockFormats ?? [];
  }

  update(): void {
    this.draw(this.scene.camera, 'frame');
  }

  redraw(reason: 'edit' | 'demand'): void {
    this.draw(this.scene.camera, reason);
  }

  /** Does nothing when the picture would be the same. */
  draw(camera: Camera, occasion: Occasion = 'demand'): void {
    if (!this.hasSize || this.recovering) return;
    this.drawing.emit(camera);
    const { renderer, scene } = this;
    const frames = this.#frames;
    if (!renderer) return;
    const accepted = this.#recovery.guard(renderer, () => this.#paint(renderer, camera, occasion));
    // With nothing drawn there is nothing to wait for.
    if (this.#frames !== frames || this.#painting) this.#accepted = accepted;
    const { stale, exposure } = renderer.canvas;
    if (stale || (exposure.adaptation?.adapting && scene.running)) scene.requestFrame();
  }

  /** Resolves when the GPU has finished what it was given. */
  async settled(): Promise<void> {
    await Promise.all([this.renderer?.settled(), this.corrected().then((drew) => drew && this.renderer?.settled())]);
  }

  /**
   * Draws the last picture again if the GPU refused it, some of its code was missing, or its exposure has jumped.
   * Resolves to whether it did.
   */
  async corrected(): Promise<boolean> {
    for (let corrections = 0; corrections < MOST_CORRECTIONS; corrections++) {
      const { renderer } = this;
      const recovery = this.#recovery;
      const { finished } = recovery;
      // A frame that is drawn during the wait may be whole, though the one that was read is not.
      const incomplete = this.#incomplete;
      await Promise.all([this.#accepted, renderer?.canvas.exposure.adaptation?.settled]);
      if (recovery.underWay || finished !== recovery.finished) await this.available();
      else if (incomplete || this.#incomplete) await this.#complete();
      else if (this.renderer?.canvas.exposure.jumped) this.draw(this.scene.camera);
      else return corrections > 0;
    }
    return true;
  }

  async #complete(): Promise<void> {
    // A frame that begins while the last one's times are being read goes untimed.
    await this.renderer?.settled();
    await this.available();
    this.#incomplete = false;
    this.draw(this.scene.camera);
  }

  #connect(): void {
    const [backend] = this.#backends;
    if (this.#connection || !backend || !this.scene.loading.hasStarted) return;
    const connection: Connection = backend(this, (message) => this.#onDeviceLost(message, connection));
    this.#starting = this.#start((this.#connection = connection));
  }

  /** Returns whether there was another back end to go on to. */
  #fallBack(): boolean {
    const rest = this.#backends.slice(1);
    if (rest.length) this.open(rest);
    this.#connect();
    return rest.length > 0;
  }

  /** Off screen no frame comes to read the world's changes, and what was removed must not pile up on the GPU. */
  #tidySoon(): void {
    if (this.scene.onScreen || this.#tidyQueued) return;
    this.#tidyQueued = true;
    queueMicrotask(() => {
      this.#tidyQueued = false;
      this.renderer?.tidy();
    });
  }

  #paint(renderer: Renderer, camera: Camera, occasion: Occasion): void {
    const { scene, look, pacer } = this;
    const target = renderer.canvas;
    const { exposure } = target;
    this.#painting = true;
    exposure.adaptation?.adapt(scene.time - this.#drawnAt);
    this.#drawnAt = scene.time;

    const full = [this.#width, this.#height].map((size) => (this.without.size ? Math.ceil(size / 2) : size));
    const draw = (scale: number, complete?: (view: RenderView) => RenderView): boolean => {
      const [width, height] = full.map((size) => Math.ceil(size * scale));
      const view = cameraView(camera, width, height);
      return target.draw({ views: [complete?.(view) ?? view], look, width, height });
    };
    const drawn = pacer ? pacer.frame(renderer, look, full[0] * full[1], occasion, draw) : draw(1);
    this.#incomplete = this.lazyParts.loading;

    // An eye needs time to adapt. There is none in a paused scene, nor in one that is only now becoming ready.
    const isEdit = drawn && scene.paused && occasion !== 'frame';
    if (isEdit || scene.loading.busy || (occasion === 'demand' && !scene.reading)) exposure.adaptation?.hurry();
    if (drawn || target.reexpose()) this.#frames++;
    if (drawn && !pacer && occasion === 'frame' && !scene.stepping) this.#considerPacing();
    this.#painting = false;
  }

  #considerPacing(): void {
    const Pacer = ++this.#framesByItself >= FRAMES_BEFORE_PACING && this.lazyParts.get(PACER);
    if (Pacer) this.pacer = new Pacer(this.scene);
  }

  async #start(connection: Connection): Promise<void> {
    const retrying = this.#lacksCode;
    this.#lacksCode = false;
    let unavailable = null;
    try {
      const createRenderer = await connection.load();
      if (connection !== this.#connection) return;
      this.#createRenderer = createRenderer;
      this.#recovery.without = {};
      void this.#restart();
    } catch (error) {
      if (connection !== this.#connection) return;
      this.#lacksCode = error instanceof MissingCode;
      if (!this.#lacksCode && this.#fallBack()) return;
      unavailable = `This scene cannot be drawn: ${messageOf(error)}.`;
      if (this.#lacksCode && !retrying) this.scene.failed.emit(`cannot be drawn: ${messageOf(error)}.`);
    }
    this.#setStatus(unavailable);
  }

  #setStatus(unavailable: string | null): void {
    this.unavailable = unavailable;
    this.statusChanged.emit();
    if (!unavailable) this.scene.loading.bodiesWanted.emit();
    this.scene.requestFrame();
  }

  #restart(): Promise<unknown> {
    this.#stopRenderer();
    this.renderer = this.#createRenderer?.() ?? null;
    this.#applyLook();
    return this.lazyParts.settled();
  }

  #leaveOut(feature: Feature, isLeftOut: boolean): void {
    this.without[feature] = isLeftOut;
    this.#applyLook();
  }

  #applyLook(): void {
    const { without } = this;
    this.look = {
      ...this.#wantedLook,
      ...(without.view && { view: 'lit' }),
      ...(without.panorama && { sky: null }),
      ...(without.metering && { exposure: 1 }),
    };
    this.renderer?.canvas.prepare(this.look);
    this.scene.requestFrame();
  }

  #stopRenderer(): void {
    const { renderer } = this;
    this.renderer = null;
    renderer?.dispose();
  }

  #onDeviceLost(message: string, connection: Connection): void {
    this.#stopRenderer();
    this.#starting = this.#start(connection);
    this.deviceLost.emit(message);
  }
}
