// Which lights to draw in a scene that has more than a frame has room for. No other scene fetches this.
import type { Vec3Like } from '../../core/vec3.ts';
import type { RayScene } from '../../rays/ray-scene.ts';
import { raysOf } from '../../rays/scene-rays.ts';
import type { Scene } from '../../scene/scene.ts';
import { strengthOf, type Light } from '../../world/light.ts';
import type { Viewpoint } from '../views/viewpoint.ts';
import type { ChosenLights } from './chosen-lights.ts';
import { lampScore } from './lamp-score.ts';

function best(lights: Light[], count: number, score: (light: Light) => number): Light[] {
  const scores = new Map(lights.map((light) => [light, score(light)]));
  return lights.sort((a, b) => (scores.get(b) as number) - (scores.get(a) as number)).slice(0, count);
}

/** Chooses the strongest suns, and the lamps that put the most light on what is in view. */
export class LightRanking {
  #warned = false;
  #preparing = false;

  /** `invalidate` is called when a better choice has become possible, though nothing in the world has changed. */
  constructor(
    private readonly scene: Scene,
    private readonly mostSuns: number,
    private readonly mostLamps: number,
    private readonly invalidate: () => void,
  ) {}

  /** `view` is relative to `origin`. */
  choose({ suns, lamps }: ChosenLights, view: Viewpoint, origin: Vec3Like): ChosenLights {
    const { mostSuns, mostLamps } = this;
    this.#warnOnce(suns.length, lamps.length);
    return {
      suns: suns.length > mostSuns ? best(suns, mostSuns, strengthOf) : suns,
      lamps: lamps.length > mostLamps ? best(lamps, mostLamps, lampScore(this.#preparedRays(), view, origin)) : lamps,
    };
  }

  #warnOnce(suns: number, lamps: number): void {
    if (this.#warned) return;
    this.#warned = true;
    const message =
      `has ${suns} directional and ${lamps} point or spot lights; expected at most ${this.mostSuns} and ` +
      `${this.mostLamps}. Those that put the most light on what is in view are used.`;
    // It is not sent from inside the frame, since a listener may change the scene.
    queueMicrotask(() => this.scene.warned.emit(message));
  }

  /** Building a large model's tree inside a frame would stall the page, so there are no rays until that is done. */
  #preparedRays(): RayScene | null {
    const { scene } = this;
    try {
      if (raysOf(scene).prepared) return raysOf(scene);
    } catch {
      // The page's policy blocks WebAssembly, which is no reason to lose the picture.
      return null;
    }
    if (!this.#preparing) void scene.loading.track(this.#prepareRays());
    return null;
  }

  async #prepareRays(): Promise<void> {
    this.#preparing = true;
    await raysOf(this.scene).prepare();
    this.#preparing = false;
    this.invalidate();
    this.scene.requestFrame();
  }
}
