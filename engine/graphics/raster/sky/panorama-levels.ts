import { clamp } from '../../../core/scalar.ts';
import type { Panorama } from '../../../world/panorama.ts';

/** The most that an `rgb9e5ufloat` texel can hold. */
const LARGEST_VALUE = 65408;

/** The narrowest of these lobes, at roughness 0.2, is about two of their texels wide. */
export const BLURRED_SIZE = [128, 64, 5];

/** The power of two that fits its brightest texel into a texture. A photographed sun can be many times too bright. */
export function storedScale({ data }: Panorama): number {
  const peak = data.reduce((most, value) => Math.max(most, value), 0);
  return peak > 0 ? 2 ** clamp(Math.floor(Math.log2(LARGEST_VALUE / 2 / peak)), -100, 100) : 1;
}

/** The next level down. Rows count by their area on the sphere, so that each level holds the same light. */
export function halvePanorama({ width, height, data }: Panorama): Panorama {
  const half = { width: width >> 1 || 1, height: height >> 1 || 1 };
  const sums = new Float32Array(half.width * half.height * 3);
  const weights = new Float32Array(half.width * half.height);
  for (let y = 0; y < height; y++) {
    const weight = Math.sin(((y + 0.5) / height) * Math.PI);
    const row = Math.floor(((y + 0.5) * half.height) / height) * half.width;
    for (let x = 0; x < width; x++) {
      const to = row + Math.floor(((x + 0.5) * half.width) / width);
      weights[to] += weight;
      for (let c = 0; c < 3; c++) sums[to * 3 + c] += weight * data[(y * width + x) * 3 + c];
    }
  }
  return { ...half, data: sums.map((sum, i) => sum / weights[(i / 3) | 0]) };
}

/** As `rgb9e5ufloat`: nine bits a channel, under one exponent with a bias of 15. */
export function packPanorama({ data }: Panorama, gain: number): Uint32Array<ArrayBuffer> {
  const packed = new Uint32Array(data.length / 3);
  const scales = Array.from({ length: 32 }, (_, exponent) => 2 ** (24 - exponent));
  for (let i = 0; i < packed.length; i++) {
    const r = Math.min(data[3 * i] * gain, LARGEST_VALUE);
    const g = Math.min(data[3 * i + 1] * gain, LARGEST_VALUE);
    const b = Math.min(data[3 * i + 2] * gain, LARGEST_VALUE);
    // The largest must not round up to 512.
    const exponent = 32 - Math.clz32(Math.max(r, g, b) * (32768 * (512 / 511.5)));
    const scale = scales[exponent];
    packed[i] = (r * scale + 0.5) | ((g * scale + 0.5) << 9) | ((b * scale + 0.5) << 18) | (exponent << 27);
  }
  return packed;
}
