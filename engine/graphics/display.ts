import { messageOf } from '../core/errors.ts';
import { Signal } from '../core/signal.ts';
import { acquireGpu, type GpuLease } from './webgpu/device/device.ts';
import type { ExtraView } from './webgpu/passes/extra-view.ts';
import { DEFAULT_LOOK, type Look } from './look.ts';
import type { Renderer } from './webgpu/renderer.ts';
import type { Camera } from '../world/camera.ts';
import { MAX_TEXTURE_SIZE, type LevelFormat } from './materials/texture.ts';
import { EXTRA_VIEWS } from './webgpu/extra-views.ts';
import { Recovery } from './recovery.ts';
import type { Scene } from '../scene/scene.ts';
import type { System } from '../scene/system.ts';

export interface DisplayStats {
  /** Drawn so far. A still scene draws none. */
  frames: number;
  /** Milliseconds by pass in a recent frame; empty where the GPU has no timers. */
  gpuTime: Record<string, number>;
  /** Of this scene's buffers and textures, those that it shares with other scenes included. */
  gpuBytes: number;
}

/** All that a picture is drawn from. */
export type Picture = [camera: Camera, look: Look, width: number, height: number, extra: ExtraView | null];

/** Draws a display's frames for it, with bounced light. */
export interface Painter {
  /** Of what it holds on the GPU outside the renderer's memory. */
  readonly sharedBytes: number;
  /** As the renderer's `draw`, but it may put the frame off, or make it smaller, if the `occasion` allows. */
  draw(renderer: Renderer, picture: Picture, occasion: Occasion): boolean;
  /** The renderer is going. */
  stop(): void;
}

/** Time passes only in a `frame`. An `edit` is a paused scene's redraw, and a script waits for a picture on `demand`. */
export type Occasion = 'frame' | 'edit' | 'demand';

const FORMAT_FEATURES = [
  ['astc-4x4-unorm', 'texture-compression-astc'],
  ['bc7-rgba-unorm', 'texture-compression-bc'],
  ['etc2-rgba8unorm', 'texture-compression-etc2'],
] as const;

/** Each may find that the film was too bright or too dark to be metered. */
const MOST_CORRECTIONS = 8;

/** Shows a world on a canvas. It loads the renderer, and starts it again after the device is lost or refuses a frame. */
export class Display implements System {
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

  private width = 0;
  private height = 0;
  private frames = 0;
  private lease: GpuLease | null = null;
  private starting: Promise<void> | null = null;
  private extra: ExtraView | null = null;
  private loadingExtra: Promise<void> | null = null;
  private wantedLook = DEFAULT_LOOK;
  private wantedPainter: Painter | null = null;
  private createRenderer: (() => Renderer) | null = null;
  private lacksCode = false;
  private isOpen = false;
  private tidyQueued = false;
  private drawnAt = 0;
  /** Resolves when the GPU has accepted the last frame, or recovery has begun. */
  private accepted: Promise<unknown> | undefined;
  /** It stays set if drawing throws. */
  private painting = false;
  private readonly recovery = new Recovery({
    renderer: () => this.renderer,
    uses: () => ({
      view: this.look.view in EXTRA_VIEWS,
      bouncedLight: this.painter !== null,
      metering: this.renderer?.exposure.metered,
      panorama: this.look.sky !== null && 'data' in this.look.sky,
    }),
    restart: () => this.restart(),
    paint: (renderer) => this.hasSize && this.paint(renderer, this.scene.camera, 'demand'),
    finish: (cause, outcome) => {
      if (!outcome) this.stopRenderer();
      this.setStatus(outcome ? null : `This scene cannot be drawn: ${cause}.`);
      this.scene.failed.emit(`${outcome ?? 'cannot be drawn'}: ${cause}.`);
    },
  });

  constructor(
    private readonly scene: Scene,
    readonly canvas = document.createElement('canvas'),
  ) {
    scene.world.changed.listen(() => this.tidySoon());
  }

  get painter(): Painter | null {
    return this.recovery.without.bouncedLight ? null : this.wantedPainter;
  }
  set painter(painter: Painter | null) {
    this.wantedPainter = painter;
    this.recovery.without.bouncedLight = false;
  }

  get hasSize(): boolean {
    return this.width > 0 && this.height > 0;
  }

  get stats(): DisplayStats {
    const { frames, renderer } = this;
    const gpuBytes = (renderer?.gpuBytes ?? 0) + (this.extra?.sharedBytes ?? 0) + (this.painter?.sharedBytes ?? 0);
    return { frames, gpuTime: { ...renderer?.gpuTime }, gpuBytes };
  }

  setLook(changes: Partial<Look>): void {
    const before = this.wantedLook;
    const { view, sky, exposure } = (this.wantedLook = { ...before, ...changes });
    // What the GPU refused is tried again once the page asks for something else.
    const { without } = this.recovery;
    without.view &&= view === before.view;
    without.panorama &&= sky === before.sky;
    without.metering &&= exposure === before.exposure;
    this.applyLook();
    this.scene.requestFrame();
  }

  /** In device pixels. At 0 nothing is drawn. */
  resize(width: number, height: number): void {
    const fit = Math.min(1, MAX_TEXTURE_SIZE / Math.max(width, height));
    const [fitWidth, fitHeight] = [width, height].map((size) => size && Math.max(1, Math.round(size * fit)));
    if (fitWidth === this.width && fitHeight === this.height) return;
    this.width = fitWidth;
    this.height = fitHeight;
    this.scene.aspect = fitWidth / fitHeight || 1;
    this.scene.requestFrame();
  }

  /** Takes a share of the GPU, as soon as loading may begin. */
  open(): void {
    this.isOpen = true;
    void this.scene.loading.started.then(() => this.acquire());
  }

  /** Asks again for the renderer's code, if that did not arrive. */
  retry(): void {
    if (this.lease && this.lacksCode) this.starting = this.start(this.lease);
  }

  release(): void {
    this.isOpen = false;
    this.stopRenderer();
    this.lease?.release();
    this.lease = this.starting = null;
  }

  /** Resolves once it can draw, or knows that it cannot. */
  async available(): Promise<void> {
    this.acquire();
    for (let awaited; awaited !== this.starting || this.loadingExtra || this.recovery.underWay;) {
      await (awaited = this.starting);
      await this.recovery.finished;
      await this.loadingExtra;
      await this.extra?.prepared?.();
    }
  }

  /** The block formats that textures may be given in, best first. */
  async compressedFormats(): Promise<LevelFormat[]> {
    await this.available();
    return FORMAT_FEATURES.filter(([, feature]) => this.renderer?.device.features.has(feature)).map(
      ([format]) => format,
    );
  }

  update(): void {
    this.draw(this.scene.camera, 'frame');
  }

  redraw(reason: 'edit' | 'demand'): void {
    this.draw(this.scene.camera, reason);
  }

  /** Does nothing when the picture would be the same. */
  draw(camera: Camera, occasion: Occasion = 'demand'): void {
    if (!this.hasSize || this.loadingExtra || this.recovery.underWay) return;
    this.drawing.emit(camera);
    const { renderer, frames } = this;
    if (!renderer) return;
    const accepted = this.recovery.guard(renderer, () => this.paint(renderer, camera, occasion));
    // With nothing drawn there is nothing to wait for.
    if (this.frames !== frames || this.painting) this.accepted = accepted;
    if (this.extra?.stale || (renderer.exposure.adapting && this.scene.running)) this.scene.requestFrame();
  }

  /** Resolves when the GPU has finished what it was given. */
  async settled(): Promise<void> {
    await Promise.all([this.renderer?.settled(), this.corrected().then((drew) => drew && this.renderer?.settled())]);
  }

  /** Draws the last picture again if the GPU refused it, or its exposure has jumped. Resolves to whether it did. */
  async corrected(): Promise<boolean> {
    for (let corrections = 0; corrections < MOST_CORRECTIONS; corrections++) {
      const { renderer, recovery } = this;
      const { finished } = recovery;
      await Promise.all([this.accepted, renderer?.exposure.settled]);
      if (recovery.underWay || finished !== recovery.finished) await this.available();
      else if (this.renderer?.exposure.jumped) this.draw(this.scene.camera);
      else return corrections > 0;
    }
    return true;
  }

  private acquire(): void {
    if (this.lease || !this.isOpen || !this.scene.loading.hasStarted) return;
    this.lease = acquireGpu((message, lease) => this.onDeviceLost(message, lease));
    this.starting = this.start(this.lease);
  }

  /** Off screen no frame comes to read the world's changes, and what was removed must not pile up on the GPU. */
  private tidySoon(): void {
    if (this.scene.onScreen || this.tidyQueued) return;
    this.tidyQueued = true;
    queueMicrotask(() => {
      this.tidyQueued = false;
      this.renderer?.tidy();
    });
  }

  private paint(renderer: Renderer, camera: Camera, occasion: Occasion): void {
    const { painter, scene } = this;
    const { exposure } = renderer;
    this.painting = true;
    exposure.adapt(scene.time - this.drawnAt);
    this.drawnAt = scene.time;
    const [width, height] = [this.width, this.height].map((size) =>
      this.recovery.without.size ? Math.ceil(size / 2) : size,
    );
    const picture: Picture = [camera, this.look, width, height, this.extra];
    const drawn = painter ? painter.draw(renderer, picture, occasion) : renderer.draw(...picture);
    // An eye needs time to adapt. There is none in a paused scene, nor in one that is only now becoming ready.
    const isEdit = drawn && scene.paused && occasion !== 'frame';
    if (isEdit || scene.loading.busy || (occasion === 'demand' && !scene.reading)) exposure.hurry();
    if (drawn || renderer.redevelop()) this.frames++;
    this.painting = false;
  }

  private async start(lease: GpuLease): Promise<void> {
    const retrying = this.lacksCode;
    this.lacksCode = false;
    let unavailable = null;
    try {
      const loading = navigator.gpu && import('./webgpu/scene-renderer.ts');
      const [device] = await Promise.all([lease.device(), loading?.catch(() => undefined)]);
      const code = await loading.catch((error: unknown) => {
        this.lacksCode = true;
        throw new Error(`its renderer could not be loaded (${messageOf(error)})`);
      });
      if (lease !== this.lease) return;
      this.createRenderer = () => code.sceneRenderer(this.scene, this.canvas, device, this.recovery.without);
      this.recovery.without = {};
      void this.restart();
    } catch (error) {
      if (lease !== this.lease) return;
      unavailable = `This scene cannot be drawn: ${messageOf(error)}.`;
      if (this.lacksCode && !retrying) this.scene.failed.emit(`cannot be drawn: ${messageOf(error)}.`);
    }
    this.setStatus(unavailable);
  }

  private setStatus(unavailable: string | null): void {
    this.unavailable = unavailable;
    this.statusChanged.emit();
    this.scene.requestFrame();
  }

  private restart(): Promise<void> | null {
    this.stopRenderer();
    this.applyLook();
    this.renderer = this.createRenderer?.() ?? null;
    this.followView();
    return this.loadingExtra;
  }

  private applyLook(): void {
    const { wantedLook, look: before } = this;
    const { without } = this.recovery;
    this.look = {
      ...wantedLook,
      ...(without.view && { view: 'lit' }),
      ...(without.panorama && { sky: null }),
      ...(without.metering && { exposure: 1 }),
    };
    if (before.view !== this.look.view) this.followView();
  }

  private stopRenderer(): void {
    const { renderer } = this;
    this.renderer = null;
    this.followView();
    this.wantedPainter?.stop();
    renderer?.dispose();
  }

  /** Replaces the extra view with the one that `view` names, if any. The last picture stays up while it loads. */
  private followView(): void {
    const { renderer, look } = this;
    this.extra?.dispose();
    this.extra = this.loadingExtra = null;
    const load = EXTRA_VIEWS[look.view];
    if (!renderer || !load) return;
    const loading: Promise<void> = (this.loadingExtra = load()
      .then((create) => {
        if (loading !== this.loadingExtra) return;
        this.loadingExtra = null;
        this.extra = create(this.scene, renderer.memory);
        this.scene.requestFrame();
      })
      .catch((error) => {
        if (this.look.view === look.view) this.setLook({ view: 'lit' });
        this.scene.failed.emit(`cannot show view="${look.view}": ${messageOf(error)}`);
      }));
  }

  private onDeviceLost(message: string, lease: GpuLease): void {
    this.stopRenderer();
    this.starting = this.start(lease);
    this.deviceLost.emit(message);
  }
}
