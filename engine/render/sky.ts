import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import { createGroup } from '../gpu/bindings.ts';
import { drawFullscreen, fullscreenPipeline } from '../gpu/fullscreen.ts';
import type { GpuMemory } from '../gpu/memory.ts';
import { fullMipCount } from '../gpu/mipmaps.ts';
import { perDevice, perDeviceAndKey } from '../gpu/per-device.ts';
import { blankTexture } from '../resident/maps.ts';
import type { Panorama } from '../world/texture.ts';
import blurCode from './blur-panorama.wgsl';
import { FRAME, RADIANCE_FORMAT } from './frame.ts';
import type { Look } from './look.ts';
import { halvePanorama, packPanorama } from './panorama-levels.ts';

const DAYLIGHT: Record<'skyZenith' | 'skyHorizon' | 'skyGround', Vec3> = {
  skyZenith: [0.48, 0.6, 0.84],
  skyHorizon: [0.78, 0.78, 0.78],
  skyGround: [0.38, 0.36, 0.33],
};

/** Daylight is a little brighter on one side, or walls that meet in the shade would merge. */
const DAYLIGHT_GLOW: Vec3 = [0.3, 0, 0.13];

/** The narrowest of these lobes, at roughness 0.2, is about two of their texels wide. */
const BLURRED_SIZE = [128, 64, 5];

const blurPipeline = perDeviceAndKey((device, ROUGHNESS: number) =>
  fullscreenPipeline(device, blurCode, RADIANCE_FORMAT, { ROUGHNESS }),
);

export const skySampler = perDevice((device) =>
  device.createSampler({ addressModeU: 'repeat', minFilter: 'linear', magFilter: 'linear', mipmapFilter: 'linear' }),
);

/** The sky's uniforms and textures, for sky.wgsl. */
export class SkyLight {
  panorama: Panorama | null = null;
  sharp: GPUTexture;
  blurred: GPUTexture;

  constructor(private readonly memory: GpuMemory) {
    this.sharp = this.blurred = blankTexture(memory.device);
  }

  prepare({ sky, skyIntensity }: Look, frame: Float32Array): void {
    const panorama = sky && 'data' in sky ? sky : null;
    if (panorama !== this.panorama) this.load(panorama);
    frame[FRAME.skyIntensity] = skyIntensity;
    frame.set(sky ? [0, 0, 0] : DAYLIGHT_GLOW, FRAME.skyGlow);
    for (const part of ['skyZenith', 'skyHorizon', 'skyGround'] as const) {
      const color = sky && !('data' in sky) ? sky : DAYLIGHT[part];
      frame.set(vec3.scale([0, 0, 0], color, skyIntensity), FRAME[part]);
    }
  }

  private load(panorama: Panorama | null): void {
    const { memory } = this;
    memory.free(this.sharp, this.blurred);
    this.panorama = panorama;
    this.sharp = panorama ? this.upload(panorama) : blankTexture(memory.device);
    this.blurred = panorama ? this.blur(this.sharp) : this.sharp;
  }

  private upload(panorama: Panorama): GPUTexture {
    const texture = this.memory.texture({
      label: 'panorama',
      size: [panorama.width, panorama.height],
      mipLevelCount: fullMipCount(panorama.width, panorama.height),
      format: 'rgb9e5ufloat',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
    for (
      let mipLevel = 0, level = panorama;
      mipLevel < texture.mipLevelCount;
      mipLevel++, level = halvePanorama(level)
    ) {
      const { width, height } = level;
      this.memory.device.queue.writeTexture({ texture, mipLevel }, packPanorama(level), { bytesPerRow: width * 4 }, [
        width,
        height,
      ]);
    }
    return texture;
  }

  private blur(sharp: GPUTexture): GPUTexture {
    const { device } = this.memory;
    const blurred = this.memory.texture({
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
}
