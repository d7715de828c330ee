import type { Scene } from '../scene/scene.ts';
import type * as Reader from './read-picture.ts';
import type { Capture } from './backend.ts';

/** The module is kept, since even a repeated `import` may let a frame pass before the picture is read. */
let reader: typeof Reader | undefined;
const loadReader = async (): Promise<typeof Reader> => (reader = await import('./read-picture.ts'));

/** The current frame as linear radiance. */
export async function capture(scene: Scene): Promise<Capture> {
  return (reader ?? (await loadReader())).capture(scene);
}

/** The current frame as it is shown, in an image file. */
export async function toBlob(scene: Scene, type: string, quality?: number): Promise<Blob> {
  return (reader ?? (await loadReader())).toBlob(scene, type, quality);
}
