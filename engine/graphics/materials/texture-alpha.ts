import { clamp } from '../../core/scalar.ts';
import type { AlphaPlane, Texture, TextureImage, Wrap } from './texture.ts';

/** The CPU keeps an image's alpha at no more than this many texels a side, which is finer than a pointer can aim. */
export const ALPHA_SIDE = 1024;

const planes = new WeakMap<TextureImage, AlphaPlane>();

export const alphaPlane = (rgba: ArrayLike<number>, width: number, height: number): AlphaPlane => ({
  width,
  height,
  bytes: new Uint8Array(width * height).map((_, texel) => rgba[4 * texel + 3]),
});

function readPlane(image: TextureImage): AlphaPlane {
  if (image.kind === 'levels') {
    if (image.format === 'rgba8unorm') return alphaPlane(image.levels[0], image.width, image.height);
    return image.alpha ?? alphaPlane([0, 0, 0, 255], 1, 1);
  }
  const [width, height] = [image.bitmap.width, image.bitmap.height].map((side) => Math.min(side, ALPHA_SIDE));
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  pen.drawImage(image.bitmap, 0, 0, width, height);
  return alphaPlane(pen.getImageData(0, 0, width, height).data, width, height);
}

/** The texel that a coordinate falls in, along a side of `size`. */
export function texelOf(coordinate: number, size: number, wrap: Wrap = 'repeat'): number {
  const turns = Math.floor(coordinate);
  let within = wrap === 'clamp-to-edge' ? coordinate : coordinate - turns;
  if (wrap === 'mirror-repeat' && turns % 2) within = 1 - within;
  return clamp(Math.floor(within * size) || 0, 0, size - 1);
}

/** A map's alpha at a mesh's texture coordinates, read on the CPU. */
export function alphaAt({ image, wrap, transform }: Texture, u: number, v: number): number {
  const plane = planes.get(image) ?? readPlane(image);
  planes.set(image, plane);
  const { width, height, bytes } = plane;
  const [a, b, c, d, e, f] = transform ?? [1, 0, 0, 0, 1, 0];
  return (
    bytes[texelOf(d * u + e * v + f, height, wrap?.[1]) * width + texelOf(a * u + b * v + c, width, wrap?.[0])] / 255
  );
}
