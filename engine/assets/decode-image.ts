import type { LevelFormat, TextureImage } from '../graphics/materials/texture.ts';

/** The compressed formats that the GPU can sample, best first. Asked only when a file can make use of them. */
export type BlockFormats = () => Promise<readonly LevelFormat[]>;

/** Decodes whatever the browser can, and KTX2. A model without textures never fetches the code for it. */
export const decodeImage = async (
  bytes: Uint8Array<ArrayBuffer>,
  signal: AbortSignal,
  blockFormats?: BlockFormats,
): Promise<TextureImage> => (await import('./image-decoder.ts')).decode(bytes, signal, blockFormats);

export function freeImage(image: TextureImage): void {
  if (image.kind === 'bitmap') image.bitmap.close();
}
