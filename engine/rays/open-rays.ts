import { messageOf } from '../core/errors.ts';
import type { Signal } from '../core/signal.ts';
import { RayScene } from './ray-scene.ts';
import type { World } from '../world/world.ts';

const NO_RAYS: Pick<RayScene, keyof RayScene> = {
  prepared: true,
  stats: { bytes: 0, bodyTreeBuilds: 0 },
  async prepare() {},
  closestHit: () => false,
  anyHit: () => false,
  allHits: () => 0,
  dispose() {},
};

/** Rays against a world. Where the page forbids WebAssembly they hit nothing, so that all who cast them carry on. */
export function openRays(world: World, failed: Signal<[message: string]>): RayScene {
  try {
    return new RayScene(world);
  } catch (error) {
    if (!(error instanceof WebAssembly.CompileError)) throw error;
    // Later, since a listener may cast a ray.
    queueMicrotask(() => failed.emit(`cannot cast rays: ${messageOf(error)}.`));
    return NO_RAYS as RayScene;
  }
}
