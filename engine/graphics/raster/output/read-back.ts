// From what a GPU stores of a picture to what a script is given.
import type { RasterFrame } from '../raster-frame.ts';
import { backgrounds, ROUNDING_MARGIN, type Background } from './stand-in.ts';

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

/** Turns the texels of a colour buffer into radiance, in place. Call it as the reading begins. */
export function radianceDecoder(color: RasterFrame['color']): (texels: Float32Array) => Float32Array {
  const [{ preExposure }, background] = [color, backgrounds.get(color)];
  return (data) => {
    for (let i = 0; i < data.length; i++) if (i % 4 < 3) data[i] /= preExposure;
    // The stored alpha is the share of the background that shows, and a sky is opaque.
    if (background) restoreBackground(data, background);
    else for (let at = 3; at < data.length; at += 4) data[at] = 1;
    return data;
  };
}

export function imageDataOf(bytes: Uint8ClampedArray<ArrayBuffer>, width: number, height: number): ImageData {
  // A render target's alpha is premultiplied, and an `ImageData`'s is not.
  for (let at = 0; at < bytes.length; at += 4) {
    const alpha = bytes[at + 3];
    if (alpha < 255) for (let i = at; i < at + 3; i++) bytes[i] = (bytes[i] * 255) / alpha;
  }
  return new ImageData(bytes, width, height);
}
