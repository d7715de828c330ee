import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Controls } from '../../engine/controls/controls.ts';
import type { ControlMode, ControlSettings, SteeringType } from '../../engine/controls/steering.ts';
import { messageOf } from '../../engine/core/errors.ts';
import type { Camera } from '../../engine/world/camera.ts';
import { Display } from '../../engine/graphics/display.ts';
import type { SceneHost } from './hit.ts';

/** A camera that says how it is to be steered. Its scene's `cameraChanged` is fired when `controls` changes. */
export interface SteeredCamera extends Camera {
  readonly settings: ControlSettings & { readonly controls: ControlMode };
}

const loadControls = () => import('../../engine/controls/controls.ts');

const STEERING: Record<Exclude<ControlMode, 'none'>, () => Promise<SteeringType>> = {
  orbit: async () => (await loadControls()).Orbit,
  fly: async () => (await import('../../engine/controls/fly.ts')).Fly,
  walk: async () => (await import('../../engine/controls/walk.ts')).Walk,
};

/** Keeps the right controls on a scene's canvas for whichever camera is in use, and loads them when first needed. */
export class CameraControls implements ReactiveController {
  current: Controls | null = null;

  private wanted: { camera: Camera; mode: ControlMode } | null = null;
  private leaveFrames: (() => void) | undefined;

  constructor(private readonly host: SceneHost & ReactiveControllerHost) {
    host.addController(this);
    host.engine.cameraChanged.listen(() => this.followSoon());
  }

  hostConnected(): void {
    this.followSoon();
  }

  hostDisconnected(): void {
    this.followSoon();
  }

  /** Later, because a camera or a scene that is only being moved leaves and comes straight back. */
  private followSoon(): void {
    void this.host.engine.loading.started.then(() => this.follow());
  }

  private follow(): void {
    const { host } = this;
    const { engine } = host;
    const camera: Camera & Partial<SteeredCamera> = host.isConnected ? engine.camera : engine.framingCamera;
    const settings = camera.settings ?? this.framingSettings();
    const mode = host.isConnected ? settings.controls : 'none';
    if (camera === this.wanted?.camera && mode === this.wanted.mode) return;
    const wanted = (this.wanted = { camera, mode });
    this.leaveFrames?.();
    this.leaveFrames = undefined;
    this.current?.dispose();
    this.current = null;

    const { canvas } = engine.system(Display);
    const steered = mode !== 'none';
    // Screen readers pass the arrow keys on to an application, and not to an image.
    canvas.role = steered ? 'application' : 'img';
    if (!steered) return canvas.removeAttribute('tabindex');
    canvas.tabIndex = 0;
    const starting = Promise.all([loadControls(), STEERING[mode]()]).then(([{ Controls }, type]) => {
      if (wanted !== this.wanted) return;
      const controls = (this.current = new Controls(canvas, type, camera, settings, engine));
      this.leaveFrames = engine.addFrameHook('input', controls);
    });
    engine.loading.track(starting).catch((error) => {
      if (wanted !== this.wanted) return;
      // Setting `controls` asks again, and so does a press on the picture.
      this.wanted = null;
      canvas.addEventListener('pointerdown', () => this.follow(), { once: true });
      host.fail(`could not load its controls: ${messageOf(error)}.`);
    });
  }

  private framingSettings(): SteeredCamera['settings'] {
    const { framingCamera } = this.host.engine;
    const onSteer = (): void => void (framingCamera.automatic = false);
    return { controls: 'orbit', speed: null, eyeHeight: 0, pointerLock: false, onSteer };
  }
}
