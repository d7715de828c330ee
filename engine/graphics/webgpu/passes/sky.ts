import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { GpuMemory } from '../device/memory.ts';
import { perDevice } from '../device/per-device.ts';
import { blankTexture } from '../gpu-scene/map-group.ts';
import type { Gradient, Panorama } from '../../../world/panorama.ts';
import { FRAME } from './frame.ts';
import type { Look, Sky } from '../../look.ts';

const DAYLIGHT: Gradient = [
  [0.66, 0.79, 1.02],
  [0.77, 0.78, 0.8],
  [0.41, 0.45, 0.51],
];

/** A gradient is brighter on one side by this share, or walls that meet in the shade would merge. */
const GLOW = 0.327;
/** That side, in radians about Y from +Z. */
const GLOW_HEADING = 1.162;

/** The gradient that a sky shows, if it is neither a colour nor a bare panorama. */
export const gradientOf = (sky: Sky): Gradient | undefined => (sky ? (sky as Panorama).backdrop : DAYLIGHT);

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

  prepare({ sky, skyIntensity, skyRotation = 0 }: Look, frame: Float32Array): void {
    const panorama = sky && 'data' in sky ? sky : null;
    if (panorama !== this.panorama) this.#load(panorama);
    frame[FRAME.skyIntensity] = skyIntensity / this.#scale;
    frame[FRAME.skyTurn] = (skyRotation / 360) % 1;
    frame.set(this.#harmonics, FRAME.skyHarmonics);
    const gradient = gradientOf(sky);
    const heading = GLOW_HEADING + (skyRotation * Math.PI) / 180;
    frame.set(vec3.scale([0, 0, 0], [Math.sin(heading), 0, Math.cos(heading)], gradient ? GLOW : 0), FRAME.skyGlow);
    [FRAME.skyZenith, FRAME.skyHorizon, FRAME.skyGround].forEach((at, part) => {
      const color = gradient?.[part] ?? (panorama ? [0, 0, 0] : (sky as Vec3));
      frame.set(vec3.scale([0, 0, 0], color, skyIntensity), at);
    });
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
