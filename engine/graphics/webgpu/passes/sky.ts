import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { GpuMemory } from '../device/memory.ts';
import { perDevice } from '../device/per-device.ts';
import { blankTexture } from '../gpu-scene/map-group.ts';
import type { Panorama } from '../../../world/panorama.ts';
import { FRAME } from './frame.ts';
import type { Look } from '../../look.ts';

const DAYLIGHT: Record<'skyZenith' | 'skyHorizon' | 'skyGround', Vec3> = {
  skyZenith: [0.48, 0.6, 0.84],
  skyHorizon: [0.78, 0.78, 0.78],
  skyGround: [0.38, 0.36, 0.33],
};

/** Daylight is a little brighter on one side, or walls that meet in the shade would merge. */
const DAYLIGHT_GLOW: Vec3 = [0.3, 0, 0.13];

/** Set by panorama-textures.ts, which loads with the first panorama. */
export const panoramas: {
  upload?: (memory: GpuMemory, panorama: Panorama) => [sharp: GPUTexture, blurred: GPUTexture, scale: number];
} = {};

export const skySampler = perDevice((device) =>
  device.createSampler({ addressModeU: 'repeat', minFilter: 'linear', magFilter: 'linear', mipmapFilter: 'linear' }),
);

/** The uniforms and textures with which sky.wgsl draws the sky and gives image-based lighting (IBL). */
export class SkyLight {
  panorama: Panorama | null = null;
  sharp: GPUTexture;
  blurred: GPUTexture;

  /** What the panorama was multiplied by as it was stored. */
  #scale = 1;

  constructor(private readonly memory: GpuMemory) {
    this.sharp = this.blurred = blankTexture(memory.device);
  }

  prepare({ sky, skyIntensity }: Look, frame: Float32Array): void {
    const panorama = sky && 'data' in sky ? sky : null;
    if (panorama !== this.panorama) this.#load(panorama);
    frame[FRAME.skyIntensity] = skyIntensity / this.#scale;
    frame.set(sky ? [0, 0, 0] : DAYLIGHT_GLOW, FRAME.skyGlow);
    for (const part of ['skyZenith', 'skyHorizon', 'skyGround'] as const) {
      const color = sky && !('data' in sky) ? sky : DAYLIGHT[part];
      frame.set(vec3.scale([0, 0, 0], color, skyIntensity), FRAME[part]);
    }
  }

  #load(panorama: Panorama | null): void {
    const { memory } = this;
    memory.free(this.sharp, this.blurred);
    this.panorama = panorama;
    const blank = blankTexture(memory.device);
    [this.sharp, this.blurred, this.#scale] = (panorama && panoramas.upload?.(memory, panorama)) ?? [blank, blank, 1];
  }
}
