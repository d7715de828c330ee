import { Signal } from '../core/signal.ts';
import type { RayScene } from '../rays/ray-scene.ts';
import type { Capture } from '../graphics/webgpu/passes/color-buffer.ts';
import type { Camera } from '../world/camera.ts';
import type { NodeObserver } from '../world/node.ts';
import { World } from '../world/world.ts';
import { Display } from '../graphics/display.ts';
import { FramingCamera } from './framing-camera.ts';
import { Loading } from './loading.ts';
import { openRays } from '../rays/open-rays.ts';
import type * as Reader from '../graphics/read-picture.ts';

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

/** A hidden tab has no animation frames, so a timer runs them. The browser may slow that to one a minute. */
const HIDDEN_FRAME_MS = 50;
/** In seconds. After a longer gap the machine was asleep, and the rest is not made up. */
const LONGEST_CATCH_UP = 120;

/** Kept, since even a repeated `import` may let a frame pass before the picture is read. */
let reader: typeof Reader | undefined;
const loadReader = async (): Promise<typeof Reader> => (reader = await import('../graphics/read-picture.ts'));

/** A world, the systems that read it, and the frame loop, which runs only while something changes. */
export class Scene {
  readonly world = new World();
  readonly loading = new Loading();
  readonly display: Display;
  readonly framingCamera = new FramingCamera(this.world);
  /** Fires when `paused`, `onScreen`, `tabHidden` or `runsOffScreen` changes. */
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
  private state = { paused: false, onScreen: false, tabHidden: false, runsOffScreen: false };
  private frameRequest = 0;
  private hiddenTimer: ReturnType<typeof setTimeout> | undefined;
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

  /** Whether it can be seen, which it never can in a hidden tab. */
  get onScreen(): boolean {
    return this.state.onScreen && !this.state.tabHidden;
  }

  /** Whether time passes by itself. */
  get running(): boolean {
    return !this.state.paused && (this.onScreen || this.state.runsOffScreen);
  }

  setState(state: Partial<Scene['state']>): void {
    const before = this.state;
    // The timer may be up to a minute behind.
    if (before.tabHidden && state.tabHidden === false) this.catchUp();
    this.state = { ...this.state, ...state };
    const { tabHidden } = this.state;
    if (tabHidden !== before.tabHidden || (tabHidden && !this.running)) this.cancelFrame();
    if (!this.hiddenTimer) this.lastFrameAt = null;
    this.stateChanged.emit();
    this.requestFrame();
  }

  /** Made on first use. */
  get rays(): RayScene {
    // Every voice reads this in every frame, and a closure here would allocate each time.
    return (this.rayScene ??= openRays(this.world, this.display.failed));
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
    if (this.frameRequest || this.hiddenTimer || this.inFrame || this.stepping) return;
    if (!this.running && !this.onScreen) return;
    if (this.state.tabHidden) {
      this.lastFrameAt ??= performance.now();
      this.hiddenTimer = setTimeout(() => this.catchUp(), HIDDEN_FRAME_MS);
    } else {
      this.frameRequest = requestAnimationFrame((now) => this.onAnimationFrame(now));
    }
  }

  /** In a hidden tab, runs the frames that are owed now, without waiting for the timer. None is drawn. */
  catchUp(): void {
    if (!this.hiddenTimer || this.inFrame) return;
    const now = performance.now();
    const owed = Math.min((now - (this.lastFrameAt ?? now)) / 1000, LONGEST_CATCH_UP);
    const frames = Math.ceil(owed / LONGEST_FRAME) || 1;
    this.lastFrameAt = now;
    // Each frame that wants another sets the timer again.
    for (let frame = 0; frame < frames && this.hiddenTimer; frame++) {
      this.cancelFrame();
      if (!this.stepping) this.runFrame(owed / frames, false);
    }
    if (!this.hiddenTimer) this.lastFrameAt = null;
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
      if (this.state.onScreen) this.display.draw(this.camera);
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
    this.cancelFrame();
    this.display.close();
    this.framingCamera.rest();
    this.rayScene?.dispose();
    this.rayScene = null;
  }

  private cancelFrame(): void {
    cancelAnimationFrame(this.frameRequest);
    clearTimeout(this.hiddenTimer);
    this.frameRequest = 0;
    this.hiddenTimer = undefined;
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
