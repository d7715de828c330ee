import type { World } from '../world/world.ts';
import type { Scene } from './scene.ts';

/** The scene of a `<meep-scene>`, to pass to `openSound` or `SceneProxy`. */
export interface SceneHandle {
  /** The root of its nodes. */
  readonly world: World;
}

/** @internal The published types leave this half out, so only the kit sees that a handle is the whole scene. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface SceneHandle extends Scene {}
