import { Display } from '../graphics/display.ts';
import { BACKENDS } from '../graphics/backends/backends.ts';
import type { RayScene } from '../rays/ray-scene.ts';
import { raysOf } from '../rays/scene-rays.ts';
import type { SceneHandle } from '../scene/handle.ts';
import { Scene as InnerScene } from '../scene/scene.ts';
import type { Camera } from '../world/camera.ts';
import type { World } from '../world/world.ts';

export interface SceneState {
  /** Whether it is seen, and so is drawn. */
  onScreen?: boolean;
  /** Whether time and sound go on while it is not seen. */
  runsOffScreen?: boolean;
  /** Stops time and holds the sounds. Edits are still drawn. */
  paused?: boolean;
}

/** A world that is drawn on a canvas, for a page without tags. Its renderer and other systems are out of reach. */
export class Scene {
  readonly #scene = new InnerScene();
  readonly #display: Display;

  /** `resize` sets the size of the picture, in device pixels. */
  readonly display = { resize: (width: number, height: number): void => this.#display.resize(width, height) };
  /** Nothing is fetched, not even the renderer, until `start` is called. */
  readonly loading = { start: (): void => this.#scene.loading.start() };

  constructor(canvas: HTMLCanvasElement) {
    this.#display = this.#scene.addSystem(new Display(this.#scene, canvas));
    innerScenes.set(this, this.#scene);
  }

  /** The root of its nodes. */
  get world(): World {
    return this.#scene.world;
  }

  /** Ray queries against the world as it is now. */
  get rays(): RayScene {
    return raysOf(this.#scene);
  }

  /** What is left out stays as it was. At first, all are false. */
  setState(state: SceneState): void {
    this.#scene.setState(state);
  }

  /** The last one added that is not hidden gives the view. It returns the function that takes the camera out again. */
  addCamera(camera: Camera): () => void {
    return this.#scene.addCamera(camera);
  }

  /** Takes a share of the GPU, as soon as loading has been started. */
  open(): void {
    this.#display.open(BACKENDS.auto);
  }

  /** Stops the frames, and frees its share of the GPU and its BVHs. It can be opened again. */
  release(): void {
    this.#scene.release();
  }
}

const innerScenes = new WeakMap<object, InnerScene>();

/** @internal The engine's scene behind what a page has passed to `caller`. */
export function innerSceneOf(scene: Scene | SceneHandle, caller: string): InnerScene {
  const inner = scene instanceof InnerScene ? scene : innerScenes.get(scene);
  if (!inner) throw new TypeError(`${caller} scene: expected a Scene, such as the \`engine\` of a <meep-scene>.`);
  return inner;
}
