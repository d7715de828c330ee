import { messageOf } from '../core/errors.ts';
import { Signal } from '../core/signal.ts';
import { acquireGpu, type GpuLease } from '../gpu/device.ts';
import type { ExtraView } from '../render/extra-view.ts';
import { DEFAULT_LOOK, type Look } from '../render/look.ts';
import type { Renderer } from '../render/renderer.ts';
import type { Camera } from '../world/camera.ts';
import { MAX_TEXTURE_SIZE, type LevelFormat } from '../world/texture.ts';
import { EXTRA_VIEWS } from './extra-views.ts';
import type { Scene } from './scene.ts';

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

/** Shows a world on a canvas. It loads the renderer, and starts it again after the device is lost. */
export class Display {
  /** Why nothing can be drawn, in words for the visitor; `null` while there is hope. */
  unavailable: string | null = null;
  readonly statusChanged = new Signal();
  readonly deviceLost = new Signal<[message: string]>();
  /** Fires before each frame is drawn, or found to be the same as the last. */
  readonly drawing = new Signal<[Camera]>();
  readonly warned = new Signal<[message: string]>();
  readonly failed = new Signal<[message: string]>();
  look = DEFAULT_LOOK;
  renderer: Renderer | null = null;
  painter: Painter | null = null;
  /** The code of one, which `available` waits for. It must not reject. */
  loadingPainter: Promise<unknown> | undefined;

  private width = 0;
  private height = 0;
  private frames = 0;
  private lease: GpuLease | null = null;
  private starting: Promise<void> | null = null;
  private extra: ExtraView | null = null;
  private loadingExtra: Promise<void> | null = null;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly scene: Scene,
  ) {}

  get hasSize(): boolean {
    return this.width > 0 && this.height > 0;
  }

  get aspect(): number {
    return this.width / this.height || 1;
  }

  get stats(): DisplayStats {
    const { frames, renderer } = this;
    const gpuBytes = (renderer?.gpuBytes ?? 0) + (this.extra?.sharedBytes ?? 0) + (this.painter?.sharedBytes ?? 0);
    return { frames, gpuTime: { ...renderer?.gpuTime }, gpuBytes };
  }

  setLook(changes: Partial<Look>): void {
    const { view } = this.look;
    this.look = { ...this.look, ...changes };
    if (view !== this.look.view) this.followView();
    this.scene.requestFrame();
  }

  /** In device pixels. At 0 nothing is drawn. */
  resize(width: number, height: number): void {
    const fit = Math.min(1, MAX_TEXTURE_SIZE / Math.max(width, height));
    const [fitWidth, fitHeight] = [width, height].map((size) => size && Math.max(1, Math.round(size * fit)));
    if (fitWidth === this.width && fitHeight === this.height) return;
    this.width = fitWidth;
    this.height = fitHeight;
    this.scene.requestFrame();
  }

  open(): void {
    if (this.lease) return;
    this.lease = acquireGpu((message, lease) => this.onDeviceLost(message, lease));
    this.starting = this.start(this.lease);
  }

  close(): void {
    this.stopRenderer();
    this.lease?.release();
    this.lease = this.starting = null;
  }

  /** Resolves once it can draw, or knows that it cannot. */
  async available(): Promise<void> {
    for (let awaited; awaited !== this.starting || this.loadingExtra;) {
      await (awaited = this.starting);
      await this.loadingPainter;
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

  /** Does nothing when the picture would be the same. */
  draw(camera: Camera, occasion: Occasion = 'demand'): void {
    if (!this.hasSize || this.loadingExtra) return;
    this.drawing.emit(camera);
    const { renderer, painter } = this;
    const picture: Picture = [camera, this.look, this.width, this.height, this.extra];
    if (renderer && (painter ? painter.draw(renderer, picture, occasion) : renderer.draw(...picture))) this.frames++;
    if (this.extra?.stale) this.scene.requestFrame();
  }

  /** For a scene that is not being drawn: frees what has left its world. */
  tidy(): void {
    this.renderer?.tidy();
  }

  /** Resolves when the GPU has finished what it was given. */
  async settled(): Promise<void> {
    await this.renderer?.settled();
  }

  private async start(lease: GpuLease): Promise<void> {
    let unavailable = null;
    try {
      const loading = navigator.gpu && import('../render/renderer.ts');
      const [device, { Renderer }] = await Promise.all([lease.device(), loading]);
      if (lease !== this.lease) return;
      this.stopRenderer();
      this.renderer = new Renderer(device, this.canvas, this.scene.world, (message) => this.warned.emit(message));
      this.followView();
    } catch (error) {
      if (lease !== this.lease) return;
      unavailable = `This scene cannot be drawn: ${messageOf(error)}.`;
    }
    this.unavailable = unavailable;
    this.statusChanged.emit();
    this.scene.requestFrame();
  }

  private stopRenderer(): void {
    const { renderer } = this;
    this.renderer = null;
    this.followView();
    this.painter?.stop();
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
        this.warned.emit(`cannot show view="${look.view}": ${messageOf(error)}`);
      }));
  }

  private onDeviceLost(message: string, lease: GpuLease): void {
    this.stopRenderer();
    this.starting = this.start(lease);
    this.deviceLost.emit(message);
  }
}
