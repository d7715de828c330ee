import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Controls } from '../../engine/controls/controls.ts';
import type { ControlMode, ControlSettings, SteeringType } from '../../engine/controls/steering.ts';
import type { Camera } from '../../engine/world/camera.ts';
import { LazyController } from '../base/lazy-controller.ts';
import { LazyModule } from '../../engine/core/lazy-module.ts';
import type { SceneHost } from './hit.ts';

/** A camera that says how it is to be steered. Its scene's `cameraChanged` is fired when `controls` changes. */
export interface SteeredCamera extends Camera {
  readonly settings: ControlSettings & { readonly controls: ControlMode };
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

/** Keeps the right controls on a scene's canvas for whichever camera is in use, and loads them when first needed. */
export class CameraControls implements ReactiveController {
  #wanted: { camera: Camera; mode: ControlMode } | null = null;
  #lazy: LazyController<Awaited<ReturnType<typeof STEERING.orbit.load>>, Controls> | null = null;
  #leaveFrames: (() => void) | undefined;

  constructor(private readonly host: SceneHost & ReactiveControllerHost) {
    host.addController(this);
    host.engine.cameraChanged.listen(() => this.#followSoon());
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
    const settings = camera.settings ?? this.#framingSettings();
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
    this.#lazy = new LazyController(host, {
      module: STEERING[mode],
      what: 'its controls',
      create: ([{ Controls }, type]) => new Controls(canvas, type, camera, settings, engine),
      wanted: (property) => !property,
      finished: () => {
        if (this.current) this.#leaveFrames = engine.addFrameHook('input', this.current);
        else canvas.addEventListener('pointerdown', () => this.#follow(), { once: true });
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

  #framingSettings(): SteeredCamera['settings'] {
    const { framingCamera } = this.host.engine;
    const onSteer = (): void => void (framingCamera.automatic = false);
    return { controls: 'orbit', speed: null, eyeHeight: 0, pointerLock: false, onSteer };
  }
}
