import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Controls } from '../../engine/controls/controls.ts';
import type { ControlMode, ControlSettings, SteeringType } from '../../engine/controls/steering.ts';
import type { Camera } from '../../engine/world/camera.ts';
import { LazyController } from '../base/lazy-controller.ts';
import { LazyModule } from '../../engine/core/lazy-module.ts';
import type { SceneHost } from './hit.ts';
import type { OrbitGuide } from './orbit-guide.ts';

/** A camera that says how it is to be steered. Its scene's `cameraChanged` is fired when `controls` changes. */
export interface SteeredCamera extends Camera {
  /** `guided` is set while it has limits or `auto-rotate`, and `cameraChanged` is fired when those change too. */
  readonly settings: ControlSettings & { readonly controls: ControlMode; readonly guided?: boolean };
}

const loadControls = () => import('../../engine/controls/controls.ts');

/** The code that all controls share, and that of one mode, which are fetched side by side. */
const steering = (loadMode: () => Promise<SteeringType>) =>
  new LazyModule(() => Promise.all([loadControls(), loadMode()]));

const STEERING = {
  orbit: steering(async () => (await loadControls()).Orbit),
  fly: steering(async () => (await import('../../engine/controls/fly.ts')).Fly),
  walk: steering(async () => (await import('../../engine/controls/walk.ts')).Walk),
};

const FRAMING_SETTINGS = { controls: 'orbit', speed: null, eyeHeight: 0, pointerLock: false } as const;

const guideCode = new LazyModule(() => import('./orbit-guide.ts'));

/** Keeps the right controls on a scene's canvas for whichever camera is in use, and loads them when first needed. */
export class CameraControls implements ReactiveController {
  /** It is told of each new set of controls. */
  started?: (controls: Controls) => void;

  #wanted: { camera: Camera; mode: ControlMode } | null = null;
  #lazy: LazyController<Awaited<ReturnType<typeof STEERING.orbit.load>>, Controls> | null = null;
  #leaveFrames: (() => void) | undefined;
  readonly #guide: LazyController<Awaited<ReturnType<typeof guideCode.load>>, OrbitGuide>;

  constructor(private readonly host: SceneHost & ReactiveControllerHost) {
    host.addController(this);
    const guide = (this.#guide = new LazyController(host, {
      module: guideCode,
      what: "its orbit's limits",
      create: (code) => new code.OrbitGuide(host, this),
      wanted: () => host.isConnected && Boolean((host.engine.camera as Partial<SteeredCamera>).settings?.guided),
    }));
    host.engine.cameraChanged.listen(() => {
      guide.hostChanged();
      this.#followSoon();
    });
    host.display.canvas.addEventListener('pointerdown', () => (guide.failed = false));
  }

  get current(): Controls | null {
    return this.#lazy?.current ?? null;
  }

  hostConnected(): void {
    this.#followSoon();
  }

  hostDisconnected(): void {
    this.#followSoon();
  }

  /** It waits, because a camera or a scene that is only being moved leaves and comes straight back. */
  #followSoon(): void {
    void this.host.engine.loading.started.then(() => this.#follow());
  }

  #follow(): void {
    const { host } = this;
    const { engine } = host;
    const camera: Camera & Partial<SteeredCamera> = host.isConnected ? engine.camera : engine.framingCamera;
    const settings = camera.settings ?? FRAMING_SETTINGS;
    const mode = host.isConnected ? settings.controls : 'none';
    // Setting `controls` to what it was asks again for code that did not load.
    if (camera === this.#wanted?.camera && mode === this.#wanted.mode) return this.#lazy?.request();
    this.#wanted = { camera, mode };
    this.#stop();

    const { canvas } = host.display;
    const steered = mode !== 'none';
    // Screen readers pass the arrow keys on to an application, and not to an image.
    canvas.role = steered ? 'application' : 'img';
    if (!steered) return canvas.removeAttribute('tabindex');
    canvas.tabIndex = 0;
    const guide = this.#guide;
    const onSteer = (): void => {
      if (camera === engine.framingCamera) engine.framingCamera.automatic = false;
      // The default limits are of no use until now.
      if (mode === 'orbit' && !guide.failed) guide.request(true);
    };
    this.#lazy = new LazyController(host, {
      module: STEERING[mode],
      what: 'its controls',
      create: ([{ Controls }, type]) => new Controls(canvas, type, camera, settings, engine, onSteer),
      wanted: (property) => !property,
      finished: () => {
        guide.current?.follow();
        const { current } = this;
        if (!current) return canvas.addEventListener('pointerdown', () => this.#follow(), { once: true });
        this.#leaveFrames = engine.addFrameHook('input', current);
        this.started?.(current);
      },
    });
    this.#lazy.request();
  }

  #stop(): void {
    const lazy = this.#lazy;
    if (!lazy) return;
    this.#leaveFrames?.();
    lazy.current?.dispose();
    lazy.reset();
    this.host.removeController(lazy);
    this.#lazy = null;
  }
}
