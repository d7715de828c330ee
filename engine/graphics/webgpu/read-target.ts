import type { Capture, RenderTarget, TargetReader } from '../backend.ts';
import { fromHalf, readTexture } from './device/readback.ts';
import { textureSurface } from './surfaces.ts';
import { WebGpuTarget } from './target.ts';

async function readRadiance({ renderer, views }: WebGpuTarget): Promise<Capture> {
  const { texture, preExposure } = views[0].color;
  const halves = new Uint16Array(await readTexture(renderer.memory.device, texture, 8));
  // The stored alpha is the share of the sky that shows, but a capture is opaque.
  const data = new Float32Array(halves.length).map((_, i) => (i % 4 === 3 ? 1 : fromHalf(halves[i]) / preExposure));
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
    return new ImageData(new Uint8ClampedArray(await readTexture(memory.device, texture, 4)), width, height);
  } finally {
    surface.dispose();
  }
}

export function readerOf(target: RenderTarget): TargetReader {
  if (!(target instanceof WebGpuTarget)) throw new TypeError('This render target belongs to another back end.');
  return { readRadiance: () => readRadiance(target), readPixels: () => readPixels(target) };
}
