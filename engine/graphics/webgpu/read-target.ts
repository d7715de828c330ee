import { fromHalf, readTexture } from './device/readback.ts';
import type { Capture } from './passes/color-buffer.ts';
import type { Renderer } from './renderer.ts';

export async function readRadiance({ device, film }: Renderer): Promise<Capture> {
  const {
    scale,
    textures: [radiance],
  } = film;
  const halves = new Uint16Array(await readTexture(device, radiance, 8));
  // The sky is opaque too.
  const data = new Float32Array(halves.length).map((_, i) => (i % 4 === 3 ? 1 : fromHalf(halves[i]) / scale));
  return { width: radiance.width, height: radiance.height, data };
}

/** Exposed and tone mapped. */
export async function readShown({ device, memory, film, look, exposure }: Renderer): Promise<ImageData> {
  const [{ width, height }] = film.textures;
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const target = memory.texture({ size: [width, height], format: 'rgba8unorm', usage });
  try {
    const encoder = device.createCommandEncoder();
    film.develop(encoder, target, look, exposure);
    device.queue.submit([encoder.finish()]);
    return new ImageData(new Uint8ClampedArray(await readTexture(device, target, 4)), width, height);
  } finally {
    memory.free(target);
  }
}
