import { createGroup } from './bindings.ts';
import { drawFullscreen } from './draw-fullscreen.ts';
import { fullscreenPipeline } from './fullscreen.ts';
import code from './mipmaps.wgsl';
import { perDeviceAndKey } from './per-device.ts';

const pipelineFor = perDeviceAndKey((device, format: GPUTextureFormat) => fullscreenPipeline(device, code, format));

export const fullMipCount = (width: number, height: number): number => 32 - Math.clz32(Math.max(width, height));

/** Fills every level from the first. An sRGB texture is averaged in linear light. */
export function generateMipmaps(device: GPUDevice, texture: GPUTexture): void {
  const pipeline = pipelineFor(device, texture.format);
  const sampler = device.createSampler({ minFilter: 'linear', magFilter: 'linear' });
  const level = (baseMipLevel: number): GPUTextureView => texture.createView({ baseMipLevel, mipLevelCount: 1 });
  const encoder = device.createCommandEncoder();
  for (let i = 1; i < texture.mipLevelCount; i++) {
    const group = createGroup(device, pipeline.getBindGroupLayout(0), [level(i - 1), sampler]);
    drawFullscreen(encoder, level(i), pipeline, group);
  }
  device.queue.submit([encoder.finish()]);
}
