import type { MapName, Material } from '../../../materials/material.ts';
import type { Texture } from '../../../materials/texture.ts';
import type { BoundMap } from '../../gpu-scene/map-group.ts';
import { bindMap } from '../../gpu-scene/map-set.ts';
import { poolOfMap } from '../../gpu-scene/images.ts';
import { FIRST_SAMPLER, FIRST_TEXTURE } from '../../../raster/maps/bindings.ts';
import { acquireStack } from './image-stack.ts';

/** WebGPU promises a shader 16 of each. The shadows, the sky, bounced light and the backdrop of glass have the rest. */
const MOST_TEXTURES = 6;
const MOST_SAMPLERS = 12;

/** The distinct values of a list by some key, and which of them each item has. */
function distinct<T>(items: readonly T[], keyOf: (item: T) => string): { values: T[]; indices: number[] } {
  const keys = items.map(keyOf);
  const unique = [...new Set(keys)];
  return { values: unique.map((key) => items[keys.indexOf(key)]), indices: keys.map((key) => unique.indexOf(key)) };
}

/**
 * The bindings of a material's maps. Maps that are packed in one image, or are sampled alike, share theirs. If there are
 * still too many, the last images of data are copied into the layers of one texture.
 */
export class SharedMaps {
  readonly textures: GPUTexture[];
  readonly views: GPUTextureView[];
  readonly samplers: GPUSampler[];
  /** Whether the last view is that of layers. */
  readonly hasStack: boolean;
  /** Declares the bindings, and the `extendedSlot` of extended.wgsl. */
  readonly code: string;

  readonly #stack?: ReturnType<typeof acquireStack>;

  constructor(
    private readonly device: GPUDevice,
    private readonly material: Material,
    private readonly slots: readonly (readonly [name: MapName, slot: number])[],
  ) {
    const isColor = ({ texture }: BoundMap): number => Number(texture.format.endsWith('srgb'));
    const maps = slots
      .map(([name, slot]) => ({
        name,
        slot,
        map: material[name] as Texture,
        ...(bindMap(device, name, material[name]) as BoundMap),
      }))
      .sort((a, b) => isColor(b) - isColor(a));
    this.textures = [...new Set(maps.map(({ texture }) => texture))];
    const images = distinct(
      maps,
      ({ texture, map }) => `${this.textures.indexOf(texture)} ${map.mipmapFilter === 'none'}`,
    );
    const samplers = distinct(maps, ({ name, map }) =>
      JSON.stringify([map.wrap, map.pixelated, map.minFilter, map.mipmapFilter, name === 'occlusionMap']),
    );
    this.samplers = samplers.values.slice(0, MOST_SAMPLERS).map(({ sampler }) => sampler);

    this.hasStack = images.values.length > MOST_TEXTURES;
    const own = this.hasStack ? MOST_TEXTURES - 1 : images.values.length;
    this.views = images.values.slice(0, own).map(({ view }) => view);
    if (this.hasStack) {
      this.#stack = acquireStack(
        device,
        images.values.slice(own).map(({ texture }) => texture),
      );
      this.textures.push(this.#stack.texture);
      this.views.push(this.#stack.texture.createView());
    }

    const reads = maps.map(({ slot }, i) => {
      const [image, sampler] = [images.indices[i], Math.min(samplers.indices[i], MOST_SAMPLERS - 1)];
      const place = image < own ? 'uv' : `uv, ${image - own}`;
      return `if (slot == ${slot}u) { return textureSample(extendedImage${Math.min(image, own)}, extendedSampler${sampler}, ${place}); }`;
    });
    this.code = [
      ...this.views.map(
        (_, i) =>
          `@group(1) @binding(${FIRST_TEXTURE + i}) var extendedImage${i}: texture_2d${i < own ? '' : '_array'}<f32>;`,
      ),
      ...this.samplers.map((_, i) => `@group(1) @binding(${FIRST_SAMPLER + i}) var extendedSampler${i}: sampler;`),
      `fn extendedSlot(slot: u32, uv: vec2f) -> vec4f { ${reads.join(' ')} return vec4f(1.0); }`,
    ].join('\n');
  }

  release(): void {
    this.#stack?.release();
    for (const [name] of this.slots) poolOfMap(this.device, name).release((this.material[name] as Texture).image);
  }
}
