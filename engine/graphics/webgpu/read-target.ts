import type { Capture, RenderTarget, TargetReader } from '../backend.ts';
import { fromHalf, readTexture } from './device/readback.ts';
import { backgrounds, ROUNDING_MARGIN, type Background } from './passes/background/stand-in.ts';
import { textureSurface } from './surfaces.ts';
import { WebGpuTarget } from './target.ts';

/** Puts a background's own colour and alpha in place of what stood for it. */
function restoreBackground(data: Float32Array, { color, radiance }: Background): void {
  const [, , , opacity = 1] = color;
  for (let at = 0; at < data.length; at += 4) {
    const shows = data[at + 3];
    for (let i = 0; i < 3; i++) {
      const own = data[at + i] - shows * radiance[i] * ROUNDING_MARGIN;
      data[at + i] = Math.max(own, 0) + shows * opacity * (color[i] as number);
    }
    data[at + 3] = 1 - Math.min(shows, 1) * (1 - opacity);
  }
}

async function readRadiance({ renderer, views }: WebGpuTarget): Promise<Capture> {
  const { texture, preExposure } = views[0].color;
  const background = backgrounds.get(views[0].color);
  const halves = new Uint16Array(await readTexture(renderer.memory.device, texture, 8));
  const data = new Float32Array(halves.length).map((_, i) => fromHalf(halves[i]) / (i % 4 === 3 ? 1 : preExposure));
  // The stored alpha is the share of the background that shows, and a sky is opaque.
  if (background) restoreBackground(data, background);
  else for (let at = 3; at < data.length; at += 4) data[at] = 1;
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
    // A render target's alpha is premultiplied, and an `ImageData`'s is not.
    for (let at = 0; at < bytes.length; at += 4) {
      const alpha = bytes[at + 3];
      if (alpha < 255) for (let i = at; i < at + 3; i++) bytes[i] = (bytes[i] * 255) / alpha;
    }
    return new ImageData(bytes, width, height);
  } finally {
    surface.dispose();
  }
}

export function readerOf(target: RenderTarget): TargetReader {
  if (!(target instanceof WebGpuTarget)) throw new TypeError('This render target belongs to another back end.');
  return { readRadiance: () => readRadiance(target), readPixels: () => readPixels(target) };
}
