import { createGroup } from '../device/bindings.ts';
import { drawFullscreen } from '../device/draw-fullscreen.ts';
import { fullscreenPipeline } from '../device/fullscreen.ts';
import type { GpuMemory } from '../device/memory.ts';
import { fullMipCount } from '../device/mipmaps.ts';
import { perDeviceAndKey } from '../device/per-device.ts';
import type { Panorama } from '../../../world/panorama.ts';
import blurCode from '../../raster/sky/blur-panorama.wgsl';
import forwardCode from '../../raster/shading/forward.wgsl';
import { RADIANCE_FORMAT } from './formats.ts';
import { harmonicsOf } from '../../raster/sky/panorama-harmonics.ts';
import { BLURRED_SIZE, halvePanorama, packPanorama, storedScale } from '../../raster/sky/panorama-levels.ts';
import { panoramas, skySampler } from './sky.ts';

const blurPipeline = perDeviceAndKey((device, ROUGHNESS: number) =>
  fullscreenPipeline(device, blurCode, RADIANCE_FORMAT, { ROUGHNESS }),
);

function upload(memory: GpuMemory, panorama: Panorama, scale: number): GPUTexture {
  const texture = memory.texture({
    label: 'panorama',
    size: [panorama.width, panorama.height],
    mipLevelCount: fullMipCount(panorama.width, panorama.height),
    format: 'rgb9e5ufloat',
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  for (let mipLevel = 0, level = panorama; mipLevel < texture.mipLevelCount; mipLevel++, level = halvePanorama(level)) {
    const { width, height } = level;
    memory.device.queue.writeTexture({ texture, mipLevel }, packPanorama(level, scale), { bytesPerRow: width * 4 }, [
      width,
      height,
    ]);
  }
  return texture;
}

function blur(memory: GpuMemory, sharp: GPUTexture): GPUTexture {
  const { device } = memory;
  const blurred = memory.texture({
    label: 'blurred panorama',
    size: BLURRED_SIZE,
    format: RADIANCE_FORMAT,
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT,
  });
  const encoder = device.createCommandEncoder();
  for (let layer = 0; layer < blurred.depthOrArrayLayers; layer++) {
    const pipeline = blurPipeline(device, (layer + 1) / blurred.depthOrArrayLayers);
    const group = createGroup(device, pipeline.getBindGroupLayout(0), [sharp.createView(), skySampler(device)]);
    drawFullscreen(encoder, blurred.createView({ dimension: '2d', baseArrayLayer: layer }), pipeline, group);
  }
  device.queue.submit([encoder.finish()]);
  return blurred;
}

/** Lets every renderer show panoramas. */
export function enablePanoramas(): void {
  panoramas.forwardCode = forwardCode;
  panoramas.upload ??= (memory, panorama) => {
    const scale = storedScale(panorama);
    const sharp = upload(memory, panorama, scale);
    return [sharp, blur(memory, sharp), scale, harmonicsOf(panorama, scale)];
  };
}
