import type { Capture, RenderTarget, TargetReader } from '../backend.ts';
import { readTexture } from './device/readback.ts';
import { fromHalf } from '../../core/half-float.ts';
import { imageDataOf, radianceDecoder } from '../raster/output/read-back.ts';
import { textureSurface } from './surfaces.ts';
import { WebGpuTarget } from './target.ts';

async function readRadiance({ renderer, views }: WebGpuTarget): Promise<Capture> {
  const { texture } = views[0].color;
  const decode = radianceDecoder(views[0].color);
  const halves = new Uint16Array(await readTexture(renderer.memory.device, texture, 8));
  const data = decode(new Float32Array(halves.length).map((_, i) => fromHalf(halves[i])));
  return { width: texture.width, height: texture.height, data };
}

/** A canvas's texture is gone once it has been shown, so the picture is tone mapped again into one that can be read. */
async function readPixels({ renderer, views, picture }: WebGpuTarget): Promise<ImageData> {
  if (!picture) throw new Error('There is no picture to read: none has been drawn.');
  const { width, height } = picture;
  const { memory } = renderer;
  const surface = textureSurface(memory);
  try {
    const texture = surface.textureFor(width, height);
    const encoder = memory.device.createCommandEncoder();
    // `stats.gpuTime` must go on describing the last frame.
    renderer.timer.enabled = false;
    for (const view of views) view.encodeOutput(encoder, texture);
    renderer.timer.enabled = true;
    memory.device.queue.submit([encoder.finish()]);
    const bytes = new Uint8ClampedArray(await readTexture(memory.device, texture, 4));
    return imageDataOf(bytes, width, height);
  } finally {
    surface.dispose();
  }
}

export function readerOf(target: RenderTarget): TargetReader {
  if (!(target instanceof WebGpuTarget)) throw new TypeError('This render target belongs to another back end.');
  return { readRadiance: () => readRadiance(target), readPixels: () => readPixels(target) };
}
