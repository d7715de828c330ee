// https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html#texture-data
// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_texture_transform
import type { GLTF } from '@gltf-transform/core';
import type { Texture, Wrap } from '../../graphics/materials/texture.ts';
import { extensionOf, lookUp, number, numbers, type Gltf } from './json.ts';

/** A texture whose image is yet to be loaded. */
export interface TexturePlan {
  /** The images that may serve, best first. */
  readonly sources: readonly number[];
  /** Which `TEXCOORD_n` it reads. */
  readonly texCoord: number;
  readonly sampling: Pick<Texture, 'wrap' | 'pixelated' | 'minFilter' | 'mipmapFilter' | 'transform'>;
}

interface TextureTransform {
  offset?: unknown;
  rotation?: unknown;
  scale?: unknown;
  texCoord?: number;
}

const IMAGE_EXTENSIONS = ['KHR_texture_basisu', 'EXT_texture_webp', 'EXT_texture_avif'];
const WRAPS: Record<number, Wrap> = { 33071: 'clamp-to-edge', 33648: 'mirror-repeat' };
const NEAREST = 9728;
/** How each `minFilter` samples. Any other value is trilinear. */
const MIN_FILTERS: Record<number, Pick<Texture, 'minFilter' | 'mipmapFilter'>> = {
  9728: { minFilter: 'nearest', mipmapFilter: 'none' },
  9729: { mipmapFilter: 'none' },
  9984: { minFilter: 'nearest', mipmapFilter: 'nearest' },
  9985: { mipmapFilter: 'nearest' },
  9986: { minFilter: 'nearest' },
};

export function planTexture(json: Gltf, texture: GLTF.ITexture, info: GLTF.ITextureInfo): TexturePlan | undefined {
  const sources = [...IMAGE_EXTENSIONS.map((name) => extensionOf<GLTF.ITexture>(texture, name)), texture]
    .map((holder) => holder?.source)
    .filter((source) => source !== undefined);
  for (const source of sources) lookUp(json.images, source, 'image');
  // Its only image is in a format of some extension that has been warned about.
  if (!sources.length) return undefined;

  const sampler = texture.sampler === undefined ? {} : lookUp(json.samplers, texture.sampler, 'sampler');
  const transform = extensionOf<TextureTransform>(info, 'KHR_texture_transform');
  return {
    sources,
    texCoord: transform?.texCoord ?? info.texCoord ?? 0,
    sampling: {
      wrap: [WRAPS[sampler.wrapS ?? 0] ?? 'repeat', WRAPS[sampler.wrapT ?? 0] ?? 'repeat'],
      pixelated: sampler.magFilter === NEAREST,
      ...MIN_FILTERS[sampler.minFilter ?? 0],
      transform: transform && affineRows(transform),
    },
  };
}

/** Scale, then rotation, then offset. The rotation is counter-clockwise as seen, with v running down. */
function affineRows({ offset, rotation, scale }: TextureTransform): Texture['transform'] {
  const [u, v] = numbers(offset, [0, 0], 'the offset of a texture');
  const [width, height] = numbers(scale, [1, 1], 'the scale of a texture');
  const angle = number(rotation, 0, 'the rotation of a texture');
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return [cos * width, sin * height, u, -sin * width, cos * height, v];
}
