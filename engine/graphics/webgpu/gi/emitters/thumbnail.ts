import { createGroup } from '../../device/bindings.ts';
import { drawFullscreen } from '../../device/draw-fullscreen.ts';
import { fullscreenPipeline } from '../../device/fullscreen.ts';
import { perDeviceAndKey } from '../../device/per-device.ts';
import { imagePool } from '../../gpu-scene/images.ts';
import { texelOf } from '../../../materials/texture-alpha.ts';
import type { Texture, TextureImage } from '../../../materials/texture.ts';
import code from './thumbnail.wgsl';

export const THUMBNAIL_SIDE = 256;
const FORMAT = 'rgba8unorm';

const pipelineFor = perDeviceAndKey((device, alpha: boolean) =>
  fullscreenPipeline(device, code, FORMAT, { ALPHA: Number(alpha) }),
);

/** The thumbnails of each image's colours, and those of its alpha. */
const thumbnails = [0, 1].map(() => new WeakMap<TextureImage, Uint8ClampedArray>());

/** Only the GPU can decode every format, and only through a canvas can its answer be had within the frame. */
function shrink(device: GPUDevice, image: TextureImage, alpha: boolean): Uint8ClampedArray {
  const [drawn, read] = [0, 1].map(() => new OffscreenCanvas(THUMBNAIL_SIDE, THUMBNAIL_SIDE));
  const context = drawn.getContext('webgpu') as GPUCanvasContext;
  context.configure({ device, format: FORMAT });
  const pool = imagePool(device, true);
  const pipeline = pipelineFor(device, alpha);
  const sampler = device.createSampler({ minFilter: 'linear', mipmapFilter: 'linear' });
  const group = createGroup(device, pipeline.getBindGroupLayout(0), [pool.acquire(image).createView(), sampler]);
  const encoder = device.createCommandEncoder();
  drawFullscreen(encoder, context.getCurrentTexture().createView(), pipeline, group);
  device.queue.submit([encoder.finish()]);
  pool.release(image);
  const reader = read.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  // Drawn as it is, the canvas comes out blank on some GPUs.
  const bitmap = drawn.transferToImageBitmap();
  reader.drawImage(bitmap, 0, 0);
  bitmap.close();
  const { data } = reader.getImageData(0, 0, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
  context.unconfigure();
  return data;
}

/** A small copy of a map's colours or of its alpha, to read on the CPU. */
export class Thumbnail {
  private readonly bytes: Uint8ClampedArray;

  constructor(
    device: GPUDevice,
    private readonly map: Texture,
    alpha: boolean,
  ) {
    const made = thumbnails[Number(alpha)];
    this.bytes = made.get(map.image) ?? shrink(device, map.image, alpha);
    // A lost device draws nothing, which must not outlast it.
    if (this.bytes[3]) made.set(map.image, this.bytes);
  }

  /** Where the texel at these coordinates is, for `valueAt`. The map's transform must have been applied. */
  find(u: number, v: number): number {
    const { wrap } = this.map;
    return 4 * (texelOf(v, THUMBNAIL_SIDE, wrap?.[1]) * THUMBNAIL_SIDE + texelOf(u, THUMBNAIL_SIDE, wrap?.[0]));
  }

  /** A channel's linear value, from 0 to 1. */
  valueAt(place: number, channel: number): number {
    return (this.bytes[place + channel] / 255) ** 2;
  }
}
