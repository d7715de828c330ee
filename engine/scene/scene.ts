import { Signal } from '../core/signal.ts';
import type { Camera } from '../world/camera.ts';
import type { NodeObserver } from '../world/node.ts';
import { World } from '../world/world.ts';
import { FramingCamera } from './framing-camera.ts';
import { Loading } from './loading.ts';
import { PHASES, type FrameHook, type Phase, type System } from './system.ts';

/** A system need not have any of the optional members, and `object` keeps TypeScript from asking for one. */
type AnySystem = System & object;
/** Any class of systems, whatever its constructor takes. */
type SystemClass<T> = abstract new (...args: never[]) => T;

/** The most seconds that one frame may stand for, so that things resume after a stall instead of leaping. */
const LONGEST_FRAME = 0.25;
const NOMINAL_FRAME = 1 / 60;

/** A hidden tab has no animation frames, so a timer runs them. The browser may slow that to one a minute. */
const HIDDEN_FRAME_MS = 50;
/** A hidden tab makes up at most this many seconds. After a longer gap the machine was asleep. */
const LONGEST_CATCH_UP = 120;

/** A world, the systems that read it, and the frame loop, which runs only while something changes. */
export class Scene {
  readonly loading = new Loading();
  readonly framingCamera = new FramingCamera(this.world);
  /** Fires when `paused`, `onScreen`, `tabHidden` or `runsOffScreen` changes. */
  readonly stateChanged = new Signal();
  /** Fires when `camera` becomes another one. */
  readonly cameraChanged = new Signal();
  /** A system has something to tell the page's author. */
  readonly warned = new Signal<[message: string]>();
  /** A system could not do its work. */
  readonly failed = new Signal<[message: string]>();
  /** The picture's width over its height, which whatever draws the scene keeps up to date. */
  aspect = 1;
  /** Seconds of frames run so far. */
  time = 0;
  /** How many calls of `step` are under way. */
  stepping = 0;
  /** Set while a frame is drawn in order to be read back. */
  reading = false;

  readonly #systems = new Map<unknown, AnySystem>();
  readonly #hooks: Record<Phase, Set<FrameHook>> = {
    input: new Set(),
    script: new Set(),
    sound: new Set(),
    light: new Set(),
    draw: new Set(),
  };
  readonly #cameras: Camera[] = [];
  #activeCamera: Camera = this.framingCamera;
  readonly #cameraObserver: NodeObserver = { nodeChanged: () => this.cameraEdited() };
  #state = { paused: false, onScreen: false, tabHidden: false, runsOffScreen: false };
  #frameRequest = 0;
  #hiddenTimer: ReturnType<typeof setTimeout> | undefined;
  #lastFrameAt: number | null = null;
  #inFrame = false;
  #wantsFrame = false;

  constructor(readonly world = new World()) {
    this.world.changed.listen(() => this.requestFrame());
    this.framingCamera.node.observe(this.#cameraObserver);
  }

  get paused(): boolean {
    return this.#state.paused;
  }

  /** Whether it can be seen, which it never can in a hidden tab. */
  get onScreen(): boolean {
    return this.#state.onScreen && !this.#state.tabHidden;
  }

  /** Whether time passes by itself. */
  get running(): boolean {
    return !this.#state.paused && (this.onScreen || this.#state.runsOffScreen);
  }

  setState(state: Partial<Record<'paused' | 'onScreen' | 'tabHidden' | 'runsOffScreen', boolean>>): void {
    const before = this.#state;
    // A hidden tab's timer may be up to a minute behind, and that time is owed before the tab is shown.
    if (before.tabHidden && state.tabHidden === false) this.catchUp();
    this.#state = { ...this.#state, ...state };
    const { tabHidden } = this.#state;
    if (tabHidden !== before.tabHidden || (tabHidden && !this.running)) this.#cancelFrame();
    if (!this.#hiddenTimer) this.#lastFrameAt = null;
    this.stateChanged.emit();
    this.requestFrame();
  }

  /** The last camera added that is not hidden, or else a view of the whole scene. */
  get camera(): Camera {
    this.#activeCamera.update?.(this.aspect);
    return this.#activeCamera;
  }

  /** Makes a camera the one in use, unless it is hidden. Returns the function that takes it out again. */
  addCamera(camera: Camera): () => void {
    this.#cameras.push(camera);
    camera.node.observe(this.#cameraObserver);
    this.cameraEdited();
    return () => {
      if (!this.#cameras.includes(camera)) return;
      this.#cameras.splice(this.#cameras.indexOf(camera), 1);
      camera.node.unobserve(this.#cameraObserver);
      this.cameraEdited();
    };
  }

  /** Call it when a camera's lens changes. Its node is followed already. */
  cameraEdited(): void {
    const camera = this.#cameras.findLast(({ node }) => node.shown) ?? this.framingCamera;
    if (camera !== this.#activeCamera) {
      this.#activeCamera = camera;
      this.framingCamera.rest();
      this.cameraChanged.emit();
    }
    this.requestFrame();
  }

  /** This scene's system of a class, which is made on first use. Finding it allocates nothing. */
  system<T extends object>(Type: new (scene: Scene) => T): T {
    return this.findSystem(Type) ?? this.addSystem(new Type(this));
  }

  /** This scene's system of a class, if it has one. */
  findSystem<T extends object>(Type: SystemClass<T>): T | undefined {
    return this.#systems.get(Type) as T | undefined;
  }

  /** For a system whose constructor needs more than the scene. It replaces any other of its class. */
  addSystem<T extends object>(added: T): T {
    const system: AnySystem = added;
    this.removeSystem(system.constructor as SystemClass<T>);
    this.#systems.set(system.constructor, system);
    if (system.phase) this.addFrameHook(system.phase, system);
    return added;
  }

  /** Takes out the system of a class, if there is one, and disposes of it. */
  removeSystem(Type: SystemClass<object>): void {
    const system = this.#systems.get(Type);
    if (!system) return;
    this.#systems.delete(Type);
    if (system.phase) this.#hooks[system.phase].delete(system);
    system.dispose?.();
  }

  /** Runs a hook in a phase of each frame. Returns the function that takes it out again. */
  addFrameHook(phase: Phase, hook: FrameHook): () => void {
    this.#hooks[phase].add(hook);
    this.requestFrame();
    return () => this.#hooks[phase].delete(hook);
  }

  /** Asks for one more frame. It is cheap to call often. */
  requestFrame(): void {
    this.#wantsFrame = true;
    if (this.#frameRequest || this.#hiddenTimer || this.#inFrame || this.stepping) return;
    if (!this.running && !this.onScreen) return;
    if (this.#state.tabHidden) {
      this.#lastFrameAt ??= performance.now();
      this.#hiddenTimer = setTimeout(() => this.catchUp(), HIDDEN_FRAME_MS);
    } else {
      this.#frameRequest = requestAnimationFrame((now) => this.#onAnimationFrame(now));
    }
  }

  /** In a hidden tab, runs the frames that are owed now, without waiting for the timer. None is drawn. */
  catchUp(): void {
    if (!this.#hiddenTimer || this.#inFrame) return;
    const now = performance.now();
    const owed = Math.min((now - (this.#lastFrameAt ?? now)) / 1000, LONGEST_CATCH_UP);
    const frames = Math.ceil(owed / LONGEST_FRAME) || 1;
    this.#lastFrameAt = now;
    // Each frame that wants another sets the timer again.
    for (let frame = 0; frame < frames && this.#hiddenTimer; frame++) {
      this.#cancelFrame();
      if (!this.stepping) this.#runFrame(owed / frames, false);
    }
    if (!this.#hiddenTimer) this.#lastFrameAt = null;
  }

  /** Lets a lazy scene load, and resolves when every feature has its code and can run, or knows that it cannot. */
  async wake(): Promise<void> {
    this.loading.start();
    await this.loading.codeArrived();
    await this.#waitFor('available');
  }

  /** Runs frames by hand, paused or not, and waits for their results. */
  async step(frames: number, dt: number): Promise<void> {
    this.stepping++;
    try {
      for (let frame = 0; frame < frames; frame++) {
        await this.wake();
        this.#runFrame(dt, true);
        await this.#waitFor('settled');
      }
    } finally {
      this.stepping--;
      this.#lastFrameAt = null;
      if (this.#wantsFrame) this.requestFrame();
    }
  }

  /** Resolves when all that is now in the scene has loaded or failed, and has been drawn if it can be seen. */
  async whenReady(beforeDrawing?: () => void): Promise<void> {
    do {
      await this.wake();
      await this.loading.idle();
      // The page may have chosen another view while files loaded, and that view's code may be on its way.
      await this.#waitFor('available');
      beforeDrawing?.();
      if (this.#state.onScreen) this.#redraw('demand');
      await this.#waitFor('settled');
    } while (this.loading.busy);
  }

  /** Stops the frames, and has each system free what it holds, such as GPU memory. The scene can be used again. */
  release(): void {
    this.setState({ onScreen: false, runsOffScreen: false });
    this.#cancelFrame();
    this.framingCamera.rest();
    for (const system of this.#systems.values()) system.release?.();
  }

  #cancelFrame(): void {
    cancelAnimationFrame(this.#frameRequest);
    clearTimeout(this.#hiddenTimer);
    this.#frameRequest = 0;
    this.#hiddenTimer = undefined;
  }

  /** Waits for every system and hook at once. */
  #waitFor(stage: 'available' | 'settled'): Promise<unknown> {
    const all = new Set<FrameHook>([...this.#systems.values(), ...PHASES.flatMap((phase) => [...this.#hooks[phase]])]);
    return Promise.all([...all].map((each) => each[stage]?.()));
  }

  #redraw(reason: 'edit' | 'demand'): void {
    for (const system of this.#systems.values()) system.redraw?.(reason);
  }

  #onAnimationFrame(now: number): void {
    this.#frameRequest = 0;
    if (this.stepping) return;
    const dt = this.#lastFrameAt === null ? NOMINAL_FRAME : Math.min((now - this.#lastFrameAt) / 1000, LONGEST_FRAME);
    // A paused scene still shows edits; only its time stands still.
    if (this.running) this.#runFrame(dt, this.onScreen);
    else if (this.onScreen) this.#redraw('edit');
    this.#lastFrameAt = this.#frameRequest ? now : null;
  }

  #runFrame(dt: number, draw: boolean): void {
    this.time += dt;
    this.#inFrame = true;
    let again = false;
    try {
      for (const phase of PHASES) {
        // The remaining phases will see what the earlier ones changed, so those changes need no further frame.
        if (phase === 'sound') this.#wantsFrame = false;
        if (phase === 'draw' && !draw) break;
        for (const hook of this.#hooks[phase]) again = hook.update?.(this.time, dt) === true || again;
      }
    } finally {
      this.#inFrame = false;
    }
    if (again || this.#wantsFrame) this.requestFrame();
  }
}
