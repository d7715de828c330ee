import { panoramaOf, writeSky } from '../../raster/sky/sky-uniforms.ts';
import type { GpuMemory } from '../device/memory.ts';
import { perDevice } from '../device/per-device.ts';
import { blankTexture } from '../gpu-scene/map-group.ts';
import type { Panorama } from '../../../world/panorama.ts';
import { FRAME } from '../../raster/frame.ts';
import type { Look } from '../../look.ts';

/** Set by panorama-textures.ts, which loads with the first panorama. */
export const panoramas: {
  /** The forward shader that can read one. */
  forwardCode?: string;
  upload?: (
    memory: GpuMemory,
    panorama: Panorama,
  ) => [sharp: GPUTexture, blurred: GPUTexture, scale: number, harmonics: ArrayLike<number>];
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
  #harmonics: ArrayLike<number> = [];

  constructor(private readonly memory: GpuMemory) {
    this.sharp = this.blurred = blankTexture(memory.device);
  }

  prepare(look: Look, frame: Float32Array): void {
    const panorama = panoramas.upload ? panoramaOf(look.sky) : null;
    if (panorama !== this.panorama) this.#load(panorama);
    writeSky(frame, look, this.#scale);
    frame.set(this.#harmonics, FRAME.skyHarmonics);
  }

  #load(panorama: Panorama | null): void {
    const { memory } = this;
    memory.free(this.sharp, this.blurred);
    this.panorama = panorama;
    const blank = blankTexture(memory.device);
    [this.sharp, this.blurred, this.#scale, this.#harmonics] = (panorama && panoramas.upload?.(memory, panorama)) ?? [
      blank,
      blank,
      1,
      [],
    ];
  }
}
