import type { RayScene } from '../../rays/ray-scene.ts';
import { Renderer, type RendererHost } from './renderer.ts';
import { lampReach } from '../lights/lamp-score.ts';
import type { Scene } from '../../scene/scene.ts';
import { raysOf } from '../../rays/scene-rays.ts';

/** A renderer for a scene's canvas. It loads with the first scene that has WebGPU. */
export function sceneRenderer(
  scene: Scene,
  canvas: HTMLCanvasElement,
  device: GPUDevice,
  without: RendererHost['without'],
): Renderer {
  let preparing = false;

  /** Building a large model's tree inside a frame would stall the page. */
  async function prepareRays(): Promise<void> {
    preparing = true;
    await raysOf(scene).prepare();
    preparing = false;
    renderer.invalidate();
    scene.requestFrame();
  }

  function preparedRays(): RayScene | null {
    try {
      if (raysOf(scene).prepared) return raysOf(scene);
    } catch {
      // The page's policy blocks WebAssembly, which is no reason to lose the picture.
      return null;
    }
    if (!preparing) void scene.loading.track(prepareRays());
    return null;
  }

  const renderer = new Renderer(device, canvas, scene.world, {
    without,
    warn: (message) => scene.warned.emit(message),
    requestFrame: () => scene.requestFrame(),
    lampScore(view, origin) {
      return lampReach(preparedRays(), view, origin);
    },
  });
  return renderer;
}
