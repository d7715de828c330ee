import type { LevelFormat, TextureImage } from '../graphics/materials/texture.ts';

/** The compressed formats that the GPU can sample, best first. It is called only for a KTX2 file, as it waits for the GPU. */
export type BlockFormats = () => Promise<readonly LevelFormat[]>;

export function freeImage(image: TextureImage): void {
  if (image.kind === 'bitmap') image.bitmap.close();
}
