import { createGroup } from '../../device/bindings.ts';
import { fullscreenPipeline } from '../../device/fullscreen.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { perDeviceAndKey } from '../../device/per-device.ts';
import code from './atlas.wgsl';

/** Images are halved until they are within the first of these, in texels, and until all fit a square of the second. */
const LARGEST_IMAGE = 1024;
const LARGEST_ATLAS = 4096;

export const ATLAS_FORMATS: GPUTextureFormat[] = ['rgba8unorm-srgb', 'rgba8unorm'];

const pipelineFor = perDeviceAndKey((device, format: GPUTextureFormat) => fullscreenPipeline(device, code, format));

export type Tile = readonly [x: number, y: number, width: number, height: number];

export interface Atlas {
  readonly texture: GPUTexture;
  readonly tiles: ReadonlyMap<GPUTexture, Tile>;
}

/** Packs images in shelves, the tallest first. */
function pack(images: readonly GPUTexture[], cap: number): { tiles: Map<GPUTexture, Tile>; size: number[] } {
  const sized = images.map((image) => {
    const level = Math.max(Math.ceil(Math.log2(Math.max(image.width, image.height) / cap)), 0);
    return { image, width: image.width >> level || 1, height: image.height >> level || 1 };
  });
  const tiles = new Map<GPUTexture, Tile>();
  let [x, y, right, bottom] = [0, 0, 1, 1];
  for (const { image, width, height } of sized.sort((a, b) => b.height - a.height)) {
    if (x + width > LARGEST_ATLAS) [x, y] = [0, bottom];
    tiles.set(image, [x, y, width, height]);
    x += width;
    [right, bottom] = [Math.max(right, x), Math.max(bottom, y + height)];
  }
  return bottom > LARGEST_ATLAS ? pack(images, cap / 2) : { tiles, size: [right, bottom] };
}

/** Draws images of any format into one texture. Those that are sRGB are to be read through a view that is. */
export function createAtlas(memory: GpuMemory, images: readonly GPUTexture[]): Atlas {
  const { device } = memory;
  const { tiles, size } = pack(images, LARGEST_IMAGE);
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT;
  const texture = memory.texture({ label: 'atlas', size, format: 'rgba8unorm', viewFormats: ATLAS_FORMATS, usage });
  if (!images.length) return { texture, tiles };
  const sampler = device.createSampler({ minFilter: 'linear', magFilter: 'linear', mipmapFilter: 'linear' });
  const encoder = device.createCommandEncoder();
  for (const format of ATLAS_FORMATS) {
    const view = texture.createView({ format });
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'load', storeOp: 'store' }] });
    for (const [image, tile] of tiles) {
      if (image.format.endsWith('srgb') !== format.endsWith('srgb')) continue;
      const pipeline = pipelineFor(device, format);
      pass.setPipeline(pipeline);
      pass.setViewport(...tile, 0, 1);
      pass.setScissorRect(...tile);
      pass.setBindGroup(0, createGroup(device, pipeline.getBindGroupLayout(0), [image.createView(), sampler]));
      pass.draw(3);
    }
    pass.end();
  }
  device.queue.submit([encoder.finish()]);
  return { texture, tiles };
}
