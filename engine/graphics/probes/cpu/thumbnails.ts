import type { TextureImage } from '../../materials/texture.ts';
import type { Thumbnail } from './scene-update.ts';

/** Enough for a palette of flat colours, or an atlas of a whole house. */
export const THUMBNAIL_SIDE = 128;

/** Reads an image of compressed blocks, which only the GPU can, as a thumbnail's bytes. */
export type BlockReader = (image: TextureImage & { kind: 'levels' }) => Promise<Thumbnail['bytes'] | null>;

const WHITE: Thumbnail = { side: 1, bytes: new Uint8Array(4).fill(255) };
const thumbnails = new WeakMap<TextureImage, Thumbnail>();

/** Texels are picked and not averaged. That is quick for any size, and keeps both the mean colour and a cut-out's holes. */
async function readBytes(image: TextureImage, readBlocks: BlockReader): Promise<Thumbnail['bytes'] | null> {
  const side = THUMBNAIL_SIDE;
  if (image.kind === 'bitmap') {
    const pen = new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true });
    // A bitmap that has been closed has no size.
    if (!pen || !image.bitmap.width) return null;
    pen.imageSmoothingEnabled = false;
    pen.drawImage(image.bitmap, 0, 0, side, side);
    return pen.getImageData(0, 0, side, side).data;
  }
  if (image.format !== 'rgba8unorm') return readBlocks(image).catch(() => null);
  const { width, height, levels } = image;
  const nearest = (index: number, size: number): number => Math.floor(((index + 0.5) * size) / side);
  return new Uint8Array(4 * side * side).map(
    (_, at) =>
      levels[0][4 * (nearest(Math.floor(at / 4 / side), height) * width + nearest((at >> 2) % side, width)) + (at & 3)],
  );
}

/** An image that cannot be read leaves its material's own colour. */
export async function thumbnailOf(image: TextureImage, readBlocks: BlockReader): Promise<Thumbnail> {
  const known = thumbnails.get(image);
  if (known) return known;
  const bytes = await readBytes(image, readBlocks);
  if (!bytes) return WHITE;
  const thumbnail = { side: THUMBNAIL_SIDE, bytes };
  thumbnails.set(image, thumbnail);
  return thumbnail;
}
