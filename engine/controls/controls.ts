import type { Scene } from '../scene/scene.ts';
import type { Camera } from '../world/camera.ts';
import { Gestures } from './gestures.ts';
import { Keys } from './keys.ts';
import type { ControlSettings, Steering, SteeringType } from './steering.ts';

// Most scenes orbit, so that mode comes in the same download.
export { Orbit } from './orbit.ts';

/** Steers a camera by what the user does on one element. Call `update` in every frame. */
export class Controls {
  readonly gestures: Gestures;
  readonly steering: Steering;

  readonly #keys: Keys;
  readonly #listening = new AbortController();

  /** `steered` is called whenever the user is about to move the camera. A mode may bring `Gestures` of its own. */
  constructor(
    element: HTMLElement,
    type: SteeringType & { readonly Gestures?: typeof Gestures },
    camera: Camera,
    settings: ControlSettings,
    scene: Scene,
    steered: () => void,
  ) {
    const { signal } = this.#listening;
    const onSteer = (): void => {
      steered();
      scene.requestFrame();
    };
    this.steering = new type(camera, settings, scene);
    this.#keys = new Keys(element, signal, onSteer);
    this.gestures = new (type.Gestures ?? Gestures)(element, this.steering, settings, onSteer, signal);
  }

  /** Returns true while it needs another frame. */
  update(_time: number, dt: number): boolean {
    const { holding = false } = this.gestures;
    const intent = this.#keys.take();
    if (holding) intent.move[2] = 1;
    return this.steering.update(intent, dt) || holding || this.#keys.active;
  }

  async settled(): Promise<void> {
    await this.steering.settled?.();
  }

  dispose(): void {
    this.#listening.abort();
  }
}
