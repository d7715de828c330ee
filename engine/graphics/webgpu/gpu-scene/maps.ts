import type { MapName, Material } from '../../materials/material.ts';
import { PROPERTIES } from '../../materials/properties.ts';
import type { Texture } from '../../materials/texture.ts';
import { createGroup, createLayout } from '../device/bindings.ts';
import { perDevice } from '../device/per-device.ts';
import { structLayout } from '../device/struct-layout.ts';
import { imagePool } from './images.ts';
import { MAP_SLOTS } from './map-slots.ts';
import code from './maps.wgsl';

const TRANSFORM = structLayout<'u' | 'v' | 'offset'>(code, 'MapTransform');
const SLOTS = Array.from({ length: MAP_SLOTS }, (_, slot) => slot);
const ANISOTROPY = 8;

export const mapsLayout = perDevice((device) =>
  createLayout(device, [{ buffer: {} }, ...SLOTS.flatMap(() => [{ texture: {} }, { sampler: {} }])]),
);

/** Bound where a material has no map. Shaders never read it. */
export const blankTexture = perDevice((device) =>
  device.createTexture({ label: 'blank', size: [1, 1], format: 'rgba8unorm', usage: GPUTextureUsage.TEXTURE_BINDING }),
);

/** The pool that holds a map's images in the encoding that the map needs. */
export const poolOfMap = (device: GPUDevice, name: MapName): ReturnType<typeof imagePool> =>
  imagePool(device, Boolean(PROPERTIES[name].srgb));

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

/** Some of a material's maps and how they are read, as the bind group of maps.wgsl. */
export class MapSet {
  readonly group: GPUBindGroup;
  readonly textures: GPUTexture[] = [];
  readonly uniforms: GPUBuffer;

  /** `slots` names the map for each slot. The material need not have them all. */
  constructor(
    private readonly device: GPUDevice,
    private readonly material: Material,
    private readonly slots: readonly MapName[],
  ) {
    const data = new Float32Array(MAP_SLOTS * TRANSFORM.length);
    const bindings = SLOTS.flatMap((slot) => {
      const map = slot < slots.length ? material[slots[slot]] : undefined;
      if (!map) return [blankTexture(device).createView(), samplerFor(device)];
      const [a, b, c, d, e, f] = map.transform ?? [1, 0, 0, 0, 1, 0];
      const [at, withinPair] = [slot * TRANSFORM.length, 2 * ((map.uvSet ?? 0) & 1)];
      data.set([a, b], at + TRANSFORM.u + withinPair);
      data.set([d, e], at + TRANSFORM.v + withinPair);
      data.set([c, f], at + TRANSFORM.offset);
      const texture = poolOfMap(device, slots[slot]).acquire(map.image);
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
    for (const name of this.slots) {
      const map = this.material[name];
      if (map) poolOfMap(this.device, name).release(map.image);
    }
  }
}
