import { nextTask } from '../core/next-task.ts';
import type { Panorama } from '../world/panorama.ts';
import { decodeImage } from './decode-image.ts';
import { fileKind, wrongKind } from './file-kind.ts';
import { MAX_SIDE } from './radiance.ts';

const ROWS_BETWEEN_PAUSES = 256;

/** Each byte in linear light, by the sRGB transfer function of IEC 61966-2-1. */
const LINEAR = Float32Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
);

/** Reads an image as sRGB, in which white has a radiance of 1. What is clear in it is black. */
export async function decodeImagePanorama(bytes: Uint8Array<ArrayBuffer>, signal: AbortSignal): Promise<Panorama> {
  const image = fileKind(bytes) === 'a KTX2 texture' ? null : await decodeImage(bytes, signal);
  if (image?.kind !== 'bitmap') throw wrongKind(bytes, 'a picture that this browser reads');
  const { bitmap } = image;
  const [width, height] = [Math.min(bitmap.width, MAX_SIDE), Math.min(bitmap.height, MAX_SIDE / 2)];
  const context = new OffscreenCanvas(width, height).getContext('2d', { alpha: false, willReadFrequently: true });
  if (context) context.imageSmoothingQuality = 'high';
  context?.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  if (!context) throw new Error('there is no memory left to read it');

  const data = new Float32Array(width * height * 3);
  for (let top = 0, to = 0; top < height; top += ROWS_BETWEEN_PAUSES) {
    const { data: rgba } = context.getImageData(0, top, width, Math.min(ROWS_BETWEEN_PAUSES, height - top));
    for (let from = 0; from < rgba.length; from++) if (from % 4 < 3) data[to++] = LINEAR[rgba[from]];
    await nextTask();
    signal.throwIfAborted();
  }
  return { width, height, data };
}
