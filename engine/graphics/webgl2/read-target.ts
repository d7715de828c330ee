import type { Capture, RenderTarget, TargetReader } from '../backend.ts';
import { imageDataOf, radianceDecoder } from '../raster/output/read-back.ts';
import { readTexture } from './device/read-back.ts';
import { GlTexture } from './device/resources.ts';
import { GlTarget } from './target.ts';

const NO_PICTURE = 'There is no picture to read: none has been drawn.';

async function readRadiance({ renderer, views: [{ color }], picture }: GlTarget): Promise<Capture> {
  if (!picture) throw new Error(NO_PICTURE);
  const { width, height } = color.texture;
  const decode = radianceDecoder(color);
  const data = decode(await readTexture(renderer.device, color.texture, new Float32Array(4 * width * height)));
  return { width, height, data };
}

async function readPixels(target: GlTarget): Promise<ImageData> {
  if (!target.picture) throw new Error(NO_PICTURE);
  const { width, height } = target.picture;
  const { device } = target.renderer;
  const texture = new GlTexture(device.gl, device.gl.RGBA8, width, height).drawTo();
  try {
    target.output();
    return imageDataOf(await readTexture(device, texture, new Uint8ClampedArray(4 * width * height)), width, height);
  } finally {
    texture.dispose();
  }
}

export function readerOf(target: RenderTarget): TargetReader {
  if (!(target instanceof GlTarget)) throw new TypeError('This render target belongs to another back end.');
  return { readRadiance: () => readRadiance(target), readPixels: () => readPixels(target) };
}
