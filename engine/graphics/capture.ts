import { LazyModule } from '../core/lazy-module.ts';
import type { Scene } from '../scene/scene.ts';
import type { Capture } from './backend.ts';

/** The module is kept, since even a repeated `import` may let a frame pass before the picture is read. */
const reader = new LazyModule(() => import('./read-picture.ts'));

/** The current frame as linear radiance. */
export async function capture(scene: Scene): Promise<Capture> {
  return (reader.current ?? (await reader.load())).capture(scene);
}

/** The current frame as it is shown, in an image file. */
export async function toBlob(scene: Scene, type: string, quality?: number): Promise<Blob> {
  return (reader.current ?? (await reader.load())).toBlob(scene, type, quality);
}
