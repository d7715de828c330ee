import { identityOf } from '../../../core/identity.ts';
import { createGroup, createLayout } from '../device/bindings.ts';
import { perDevice } from '../device/per-device.ts';
import { structLayout } from '../device/struct-layout.ts';
import type { Material } from '../../materials/material.ts';
import type { Texture } from '../../materials/texture.ts';
import { imagePool } from './images.ts';
import code from './maps.wgsl';

/** In the order of maps.wgsl. */
const SLOTS = ['colorMap', 'metalRoughMap', 'normalMap', 'occlusionMap', 'emissiveMap'] as const;
const isColor = (slot: number): boolean => slot === 0 || slot === 4;

const MAPS = structLayout<'uvWeights' | 'uvOffsets' | 'normalScale'>(code, 'Maps');
const ANISOTROPY = 8;

export const mapsLayout = perDevice((device) =>
  createLayout(device, [{ buffer: {} }, ...SLOTS.flatMap(() => [{ texture: {} }, { sampler: {} }])]),
);

/** Bound where a material has no map. Shaders never read it. */
export const blankTexture = perDevice((device) =>
  device.createTexture({ label: 'blank', size: [1, 1], format: 'rgba8unorm', usage: GPUTextureUsage.TEXTURE_BINDING }),
);

/** The shaders' `MAPS`. */
export const mapBits = (material: Material): number =>
  SLOTS.reduce((bits, slot, i) => {
    const map = material[slot];
    return map ? bits | (1 << i) | (((map.uvSet ?? 0) >> 1) << (SLOTS.length + 2 * i)) : bits;
  }, 0);

/** The same for materials that can share one `MapSet`. */
export function mapsKey(material: Material): string {
  if (!mapBits(material) && material.alphaMode !== 'mask') return '';
  const describe = (map?: Texture): unknown =>
    map && [identityOf(map.image), map.wrap, map.pixelated, map.minFilter, map.mipmapFilter, map.uvSet, map.transform];
  const { normalScale, occlusionStrength, alphaCutoff } = material;
  return JSON.stringify([SLOTS.map((slot) => describe(material[slot])), normalScale, occlusionStrength, alphaCutoff]);
}

function samplerFor(device: GPUDevice, map?: Texture): GPUSampler {
  const [addressModeU, addressModeV] = map?.wrap ?? ['repeat', 'repeat'];
  const { pixelated, minFilter = 'linear', mipmapFilter = 'linear' } = map ?? {};
  return device.createSampler({
    addressModeU,
    addressModeV,
    magFilter: pixelated ? 'nearest' : 'linear',
    minFilter,
    mipmapFilter: mipmapFilter === 'linear' ? 'linear' : 'nearest',
    // WebGPU allows it only where every filter is linear.
    maxAnisotropy: !pixelated && minFilter === 'linear' && mipmapFilter === 'linear' ? ANISOTROPY : 1,
  });
}

/** A material's textures and how they are read, as one bind group. */
export class MapSet {
  readonly group: GPUBindGroup;
  readonly textures: GPUTexture[] = [];
  readonly uniforms: GPUBuffer;

  constructor(
    private readonly device: GPUDevice,
    private readonly material: Material,
  ) {
    const data = new Float32Array(MAPS.length);
    data.set([material.normalScale, material.occlusionStrength, material.alphaCutoff], MAPS.normalScale);
    const bindings = SLOTS.flatMap((slot, i) => {
      const map = material[slot];
      if (!map) return [blankTexture(device).createView(), samplerFor(device)];
      const [a, b, c, d, e, f] = map.transform ?? [1, 0, 0, 0, 1, 0];
      data.set([a, b, 0, 0, d, e], MAPS.uvWeights + 8 * i + 2 * ((map.uvSet ?? 0) & 1));
      data.set([c, f], MAPS.uvOffsets + 4 * i);
      const texture = imagePool(device, isColor(i)).acquire(map.image);
      this.textures.push(texture);
      // A clamp on the sampler's level would make it take every texel for an enlarged one.
      const mipLevelCount = map.mipmapFilter === 'none' ? 1 : undefined;
      return [texture.createView({ mipLevelCount }), samplerFor(device, map)];
    });
    this.uniforms = device.createBuffer({
      label: 'maps',
      size: data.byteLength,
      usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
    });
    device.queue.writeBuffer(this.uniforms, 0, data);
    this.group = createGroup(device, mapsLayout(device), [{ buffer: this.uniforms }, ...bindings]);
  }

  dispose(): void {
    this.uniforms.destroy();
    SLOTS.forEach((slot, i) => {
      const map = this.material[slot];
      if (map) imagePool(this.device, isColor(i)).release(map.image);
    });
  }
}
