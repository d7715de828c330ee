import type { MapName, Material } from '../../../materials/material.ts';
import type { Texture } from '../../../materials/texture.ts';
import type { BoundMap } from '../../gpu-scene/map-group.ts';
import { poolOfMap } from '../../gpu-scene/images.ts';
import { bindMap } from '../../gpu-scene/map-set.ts';
import { FIRST_SAMPLER, FIRST_TEXTURE } from './bindings.ts';

/** The shadows, the sky, bounced light and the backdrop of glass take this many textures and samplers between them. */
const OTHER_TEXTURES = 8;
const OTHER_SAMPLERS = 4;

/** The bindings of a material's maps. Maps that are packed in one image, or are sampled alike, share theirs. */
export class SharedMaps {
  readonly textures: GPUTexture[] = [];
  readonly views: GPUTextureView[] = [];
  readonly samplers: GPUSampler[] = [];
  readonly slots: [slot: number, view: number, sampler: number][] = [];

  readonly #viewKeys: string[] = [];
  readonly #samplerKeys: string[] = [];
  readonly #held: MapName[] = [];

  constructor(
    private readonly device: GPUDevice,
    private readonly material: Material,
  ) {}

  /** Declares the bindings, and the `extendedSlot` of extended.wgsl. */
  get code(): string {
    return [
      ...this.views.map((_, i) => `@group(1) @binding(${FIRST_TEXTURE + i}) var extendedImage${i}: texture_2d<f32>;`),
      ...this.samplers.map((_, i) => `@group(1) @binding(${FIRST_SAMPLER + i}) var extendedSampler${i}: sampler;`),
      'fn extendedSlot(slot: u32, uv: vec2f) -> vec4f {',
      ...this.slots.map(
        ([slot, view, sampler]) =>
          `if (slot == ${slot}u) { return textureSample(extendedImage${view}, extendedSampler${sampler}, uv); }`,
      ),
      'return vec4f(1.0); }',
    ].join('\n');
  }

  /** Returns false if the device has no room for it. */
  add(name: MapName, slot: number): boolean {
    const { device, textures } = this;
    const map = this.material[name] as Texture;
    const { texture, view, sampler } = bindMap(device, name, map) as BoundMap;
    this.#held.push(name);
    if (!textures.includes(texture)) textures.push(texture);
    const viewKey = `${textures.indexOf(texture)} ${map.mipmapFilter === 'none'}`;
    const samplerKey = JSON.stringify([map.wrap, map.pixelated, map.minFilter, map.mipmapFilter]);
    const [isNewView, isNewSampler] = [!this.#viewKeys.includes(viewKey), !this.#samplerKeys.includes(samplerKey)];
    if (isNewView && this.views.length + OTHER_TEXTURES >= device.limits.maxSampledTexturesPerShaderStage) return false;
    if (isNewSampler && this.samplers.length + OTHER_SAMPLERS >= device.limits.maxSamplersPerShaderStage) return false;
    if (isNewView) this.#viewKeys[this.views.push(view) - 1] = viewKey;
    if (isNewSampler) this.#samplerKeys[this.samplers.push(sampler) - 1] = samplerKey;
    this.slots.push([slot, this.#viewKeys.indexOf(viewKey), this.#samplerKeys.indexOf(samplerKey)]);
    return true;
  }

  release(): void {
    for (const name of this.#held) poolOfMap(this.device, name).release((this.material[name] as Texture).image);
  }
}
