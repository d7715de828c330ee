import { identityOf } from '../../../../core/identity.ts';
import { SharedPool } from '../../../../core/shared-pool.ts';
import { createGroup } from '../../device/bindings.ts';
import { drawFullscreen } from '../../device/draw-fullscreen.ts';
import { fullscreenPipeline } from '../../device/fullscreen.ts';
import { fullMipCount } from '../../device/mipmaps.ts';
import copyCode from '../../device/mipmaps.wgsl';
import { perDevice } from '../../device/per-device.ts';

const FORMAT = 'rgba8unorm';

const copyPipeline = perDevice((device) => fullscreenPipeline(device, copyCode, FORMAT));

function stack(device: GPUDevice, images: readonly GPUTexture[]): GPUTexture {
  const [width, height] = (['width', 'height'] as const).map((side) => Math.max(...images.map((image) => image[side])));
  const texture = device.createTexture({
    label: 'images',
    size: [width, height, images.length],
    mipLevelCount: fullMipCount(width, height),
    format: FORMAT,
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT,
  });
  const pipeline = copyPipeline(device);
  const sampler = device.createSampler({ minFilter: 'linear', magFilter: 'linear' });
  const encoder = device.createCommandEncoder();
  images.forEach((image, baseArrayLayer) => {
    let source = image.createView();
    for (let baseMipLevel = 0; baseMipLevel < texture.mipLevelCount; baseMipLevel++) {
      const group = createGroup(device, pipeline.getBindGroupLayout(0), [source, sampler]);
      source = texture.createView({ dimension: '2d', baseArrayLayer, baseMipLevel, mipLevelCount: 1 });
      drawFullscreen(encoder, source, pipeline, group);
    }
  });
  device.queue.submit([encoder.finish()]);
  return texture;
}

const stacks = perDevice(
  () =>
    new SharedPool<string, { texture?: GPUTexture }>(
      () => ({}),
      ({ texture }) => texture?.destroy(),
    ),
);

/** Copies of some images of data, as the layers of one texture of the largest one's size. All who ask for the same share it. */
export function acquireStack(
  device: GPUDevice,
  images: readonly GPUTexture[],
): { texture: GPUTexture; release(): void } {
  const key = images.map(identityOf).join();
  const held = stacks(device).acquire(key);
  return { texture: (held.texture ??= stack(device, images)), release: () => stacks(device).release(key) };
}
