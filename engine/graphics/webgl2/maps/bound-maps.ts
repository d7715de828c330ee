import { MAPS, type MapName, type Material } from '../../materials/material.ts';
import type { Texture, TextureImage } from '../../materials/texture.ts';
import { pooled, type Device } from '../device/device.ts';
import type { Binding, GlTexture } from '../device/resources.ts';
import { derive } from './derive.ts';

const ANISOTROPY = 8;

/** For data, and for colours. */
const IMAGE_POOLS = [false, true].map((srgb) => pooled((device, image: TextureImage) => derive(device, image, srgb)));
const samplers = (): Map<string, WebGLSampler> => new Map();

/** Baked occlusion is too smooth to gain from anisotropic filtering. */
function samplerFor(device: Device, map: Texture, isSmooth: boolean): WebGLSampler {
  const { wrap = ['repeat', 'repeat'], pixelated, minFilter = 'linear', mipmapFilter = 'linear' } = map;
  const isAnisotropic = !isSmooth && !pixelated && minFilter === 'linear' && mipmapFilter === 'linear';
  const key = [wrap, pixelated, minFilter, mipmapFilter, isAnisotropic].join();
  const known = device.shared(samplers).get(key);
  if (known) return known;
  const { gl } = device;
  const sampler = gl.createSampler();
  const wraps = { repeat: gl.REPEAT, 'mirror-repeat': gl.MIRRORED_REPEAT, 'clamp-to-edge': gl.CLAMP_TO_EDGE };
  const byMipmaps = { none: gl.NEAREST, nearest: gl.NEAREST_MIPMAP_NEAREST, linear: gl.NEAREST_MIPMAP_LINEAR };
  gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, wraps[wrap[0]]);
  gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, wraps[wrap[1]]);
  gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, pixelated ? gl.NEAREST : gl.LINEAR);
  // Each linear filter's number follows the nearest one's.
  gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, byMipmaps[mipmapFilter] + Number(minFilter === 'linear'));
  const extension = isAnisotropic && gl.getExtension('EXT_texture_filter_anisotropic');
  if (extension) gl.samplerParameterf(sampler, extension.TEXTURE_MAX_ANISOTROPY_EXT, ANISOTROPY);
  device.shared(samplers).set(key, sampler);
  return sampler;
}

/** The textures of some of a material's maps. Maps that are packed in one image and sampled alike share theirs. */
export class BoundMaps {
  readonly textures: GlTexture[] = [];
  readonly bindings: Record<string, Binding> = {};
  /** Declares them, and the `sampleSlot` of maps.wgsl. A shader so has only as many textures as it reads. */
  readonly code: string;

  readonly #releases: (() => void)[] = [];

  constructor(device: Device, material: Material, slots: readonly (readonly [name: MapName, slot: number])[]) {
    const bound: Binding[] = [];
    const reads = slots.map(([name, slot]) => {
      const map = material[name] as Texture;
      const pool = device.shared(IMAGE_POOLS[Number(MAPS.some(([other, { srgb }]) => other === name && srgb))]);
      const texture = pool.acquire(map.image);
      this.textures.push(texture);
      this.#releases.push(() => pool.release(map.image));
      const sampler = samplerFor(device, map, name === 'occlusionMap');
      const { handle, target } = texture;
      let index = bound.findIndex((other) => other.handle === handle && other.sampler === sampler);
      if (index < 0) index = bound.push({ handle, target, sampler }) - 1;
      this.bindings[`mapImage${index}`] = bound[index];
      return `if(e==${slot}u)return texture(_mapImage${index},t);`;
    });
    const declarations = bound.map((_, index) => `uniform sampler2D $mapImage${index};\n`);
    this.code = `${declarations.join('')}vec4 $sampleSlot(uint e,vec2 t){${reads.join('')}return vec4(1);}`;
  }

  dispose(): void {
    for (const release of this.#releases.splice(0)) release();
  }
}
