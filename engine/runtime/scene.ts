import { Signal } from '../core/signal.ts';
import { RayScene } from '../rays/ray-scene.ts';
import type { Capture } from '../render/film.ts';
import type { Camera } from '../world/camera.ts';
import type { NodeObserver } from '../world/node.ts';
import { World } from '../world/world.ts';
import { Display } from './display.ts';
import { FramingCamera } from './framing-camera.ts';
import { Loading } from './loading.ts';
import type * as Reader from './read-picture.ts';

/** Within a frame: controls move the camera, scripts move things, then sound reads where all is. Drawing is last. */
const PHASES = ['input', 'script', 'sound'] as const;
export type Phase = (typeof PHASES)[number];

export interface FrameSystem {
  /** Returns true while it needs another frame. It also runs whenever the world or the camera changed. */
  update(time: number, dt: number): boolean | void;
  /** For `step` and `ready`: resolves when the results of its work in other threads are in. */
  settled?(): Promise<unknown>;
}

/** After a stall, things resume from where they were instead of leaping. */
const LONGEST_FRAME = 0.25;
const NOMINAL_FRAME = 1 / 60;

/** Kept, since even a repeated `import` may let a frame pass before the picture is read. */
let reader: typeof Reader | undefined;
const loadReader = async (): Promise<typeof Reader> => (reader = await import('./read-picture.ts'));

/** A world, the systems that read it, and the frame loop, which runs only while something changes. */
export class Scene {
  readonly world = new World();
  readonly loading = new Loading();
  readonly display: Display;
  readonly framingCamera = new FramingCamera(this.world);
  /** Fires when `paused`, `onScreen` or `runsOffScreen` changes. */
  readonly stateChanged = new Signal();
  /** Fires when `camera` becomes another one. */
  readonly cameraChanged = new Signal();
  /** Seconds of frames run so far. */
  time = 0;
  /** How many calls of `step` are under way. */
  stepping = 0;
  /** Set while a frame is drawn in order to be read back. */
  reading = false;

  private readonly systems = new Map(PHASES.map((phase) => [phase, new Set<FrameSystem>()]));
  private readonly cameras: Camera[] = [];
  private activeCamera: Camera = this.framingCamera;
  private readonly cameraObserver: NodeObserver = { nodeChanged: () => this.cameraEdited() };
  private rayScene: RayScene | null = null;
  private state = { paused: false, onScreen: false, runsOffScreen: false };
  private frameRequest = 0;
  private lastFrameAt: number | null = null;
  private tidyQueued = false;
  private isOpen = false;
  private inFrame = false;
  private wantsFrame = false;

  constructor(canvas: HTMLCanvasElement) {
    this.display = new Display(canvas, this);
    this.world.changed.listen(() => this.onWorldChanged());
    this.framingCamera.node.observe(this.cameraObserver);
  }

  get paused(): boolean {
    return this.state.paused;
  }

  get onScreen(): boolean {
    return this.state.onScreen;
  }

  /** Whether time passes by itself. */
  get running(): boolean {
    return !this.state.paused && (this.state.onScreen || this.state.runsOffScreen);
  }

  setState(state: Partial<Scene['state']>): void {
    this.state = { ...this.state, ...state };
    this.lastFrameAt = null;
    this.stateChanged.emit();
    this.requestFrame();
  }

  /** Made on first use. */
  get rays(): RayScene {
    return (this.rayScene ??= new RayScene(this.world));
  }

  /** The last one added that is not hidden, or else a view of the whole scene. */
  get camera(): Camera {
    if (this.activeCamera === this.framingCamera) this.framingCamera.update(this.display.aspect);
    return this.activeCamera;
  }

  /** Returns the function that takes it out again. */
  addCamera(camera: Camera): () => void {
    this.cameras.push(camera);
    camera.node.observe(this.cameraObserver);
    this.cameraEdited();
    return () => {
      if (!this.cameras.includes(camera)) return;
      this.cameras.splice(this.cameras.indexOf(camera), 1);
      camera.node.unobserve(this.cameraObserver);
      this.cameraEdited();
    };
  }

  /** Call it when a camera's lens changes. Its node is followed already. */
  cameraEdited(): void {
    const camera = this.cameras.findLast(({ node }) => node.shown) ?? this.framingCamera;
    if (camera !== this.activeCamera) {
      this.activeCamera = camera;
      this.framingCamera.rest();
      this.cameraChanged.emit();
    }
    this.requestFrame();
  }

  /** Returns the function that takes it out again. */
  addSystem(phase: Phase, system: FrameSystem): () => void {
    this.systems.get(phase)?.add(system);
    this.requestFrame();
    return () => this.systems.get(phase)?.delete(system);
  }

  /** Asks for one more frame. It is cheap to call often. */
  requestFrame(): void {
    this.wantsFrame = true;
    if (this.frameRequest || this.inFrame || this.stepping || !(this.running || this.state.onScreen)) return;
    this.frameRequest = requestAnimationFrame((now) => this.onAnimationFrame(now));
  }

  /** Runs frames by hand, paused or not, and waits for their results. */
  async step(frames: number, dt: number): Promise<void> {
    this.stepping++;
    try {
      for (let frame = 0; frame < frames; frame++) {
        await this.displayAvailable();
        this.runFrame(dt, true);
        await this.settled();
      }
    } finally {
      this.stepping--;
      this.lastFrameAt = null;
      if (this.wantsFrame) this.requestFrame();
    }
  }

  /** Resolves when all that is now in the scene has loaded or failed, and has been drawn if it can be seen. */
  async whenReady(beforeDrawing?: () => void): Promise<void> {
    do {
      await this.displayAvailable();
      await this.loading.idle();
      // The view may have changed meanwhile.
      await this.display.available();
      beforeDrawing?.();
      if (this.onScreen) this.display.draw(this.camera);
      await this.settled();
    } while (this.loading.busy);
  }

  /** The current frame as linear radiance. */
  async capture(): Promise<Capture> {
    return (reader ?? (await loadReader())).capture(this);
  }

  async toBlob(type: string, quality?: number): Promise<Blob> {
    return (reader ?? (await loadReader())).toBlob(this, type, quality);
  }

  /** Wakes a lazy scene, and resolves once it can draw, or knows that it cannot. */
  async displayAvailable(): Promise<void> {
    this.loading.start();
    if (this.isOpen) this.display.open();
    await this.display.available();
  }

  /** Takes a share of the GPU, as soon as loading may begin. */
  open(): void {
    this.isOpen = true;
    void this.loading.started.then(() => this.isOpen && this.display.open());
  }

  /** Frees the GPU's share and the ray trees. They are made again if the scene is used again. */
  release(): void {
    this.isOpen = false;
    this.setState({ onScreen: false, runsOffScreen: false });
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = 0;
    this.display.close();
    this.framingCamera.rest();
    this.rayScene?.dispose();
    this.rayScene = null;
  }

  private onWorldChanged(): void {
    this.requestFrame();
    if (this.onScreen || this.tidyQueued) return;
    // No frame will come to read the changes, and what was removed must not pile up.
    this.tidyQueued = true;
    queueMicrotask(() => {
      this.tidyQueued = false;
      this.display.tidy();
    });
  }

  private settled(): Promise<unknown> {
    const systems = [...this.systems.values()].flatMap((group) => [...group]);
    return Promise.all([this.display.settled(), ...systems.map((system) => system.settled?.())]);
  }

  private onAnimationFrame(now: number): void {
    this.frameRequest = 0;
    if (this.stepping) return;
    const dt = this.lastFrameAt === null ? NOMINAL_FRAME : Math.min((now - this.lastFrameAt) / 1000, LONGEST_FRAME);
    // A paused scene still shows edits; only its time stands still.
    if (this.running) this.runFrame(dt, this.onScreen);
    else if (this.onScreen) this.display.draw(this.camera, 'edit');
    this.lastFrameAt = this.frameRequest ? now : null;
  }

  private runFrame(dt: number, draw: boolean): void {
    this.time += dt;
    this.inFrame = true;
    let again = false;
    try {
      for (const [phase, systems] of this.systems) {
        // What the earlier phases changed is served by this frame.
        if (phase === 'sound') this.wantsFrame = false;
        for (const system of systems) again = system.update(this.time, dt) === true || again;
      }
      if (draw) this.display.draw(this.camera, 'frame');
    } finally {
      this.inFrame = false;
    }
    if (again || this.wantsFrame) this.requestFrame();
  }
}
