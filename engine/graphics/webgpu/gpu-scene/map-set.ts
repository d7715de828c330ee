import type { MapName, Material } from '../../materials/material.ts';
import type { Texture } from '../../materials/texture.ts';
import { withColorUse } from '../../materials/texture-use.ts';
import { writeTransform } from '../../raster/maps/write-transform.ts';
import cutOutCode from '../../raster/maps/cut-out.wgsl';
import cutOutShadowCode from '../../raster/maps/cut-out-shadow.wgsl';
import { derive } from './derived/derive.ts';
import { coverageTextures, imageUses, poolOfMap } from './images.ts';
import { MapGroup, type BoundMap } from './map-group.ts';
import { TRANSFORM } from '../../raster/maps/map-transform.ts';
import { MAP_SLOTS } from '../../raster/maps/map-slots.ts';

const ANISOTROPY = 8;

imageUses.code = { mark: withColorUse, derive };

/** Baked occlusion is too smooth to gain from anisotropic filtering. */
function samplerFor(device: GPUDevice, map: Texture, isSmooth: boolean): GPUSampler {
  const [addressModeU, addressModeV] = map.wrap ?? ['repeat', 'repeat'];
  const { pixelated, minFilter = 'linear', mipmapFilter = 'linear' } = map;
  return device.createSampler({
    addressModeU,
    addressModeV,
    magFilter: pixelated ? 'nearest' : 'linear',
    minFilter,
    mipmapFilter: mipmapFilter === 'linear' ? 'linear' : 'nearest',
    // WebGPU allows it only where every filter is linear.
    maxAnisotropy: !isSmooth && !pixelated && minFilter === 'linear' && mipmapFilter === 'linear' ? ANISOTROPY : 1,
  });
}

/** It holds the map's image until the pool is told to release it. */
export function bindMap(device: GPUDevice, name: MapName, map: Texture | undefined): BoundMap | undefined {
  if (!map) return undefined;
  const texture = poolOfMap(device, name).acquire(map.image);
  // A clamp on the sampler's level would make it take every texel for an enlarged one.
  const mipLevelCount = map.mipmapFilter === 'none' ? 1 : undefined;
  return {
    texture,
    view: texture.createView({ mipLevelCount }),
    sampler: samplerFor(device, map, name === 'occlusionMap'),
  };
}

/** Uploads and binds some of a material's maps. A scene with no texture never fetches this. */
export class MapSet extends MapGroup {
  /** Materials that need different mipmaps of one image have different `mapsKey`s after this. */
  static readonly prepare = withColorUse;

  /** Set for a masked colour map with clear parts: the extension of the forward shader that has `cutOutFragment`. */
  readonly cutOutCode?: string;
  /** Likewise, that of the shadow casters' shader that has `cutOutShadow`. */
  readonly cutOutShadowCode?: string;
  private readonly material: Material;

  /** `slots` names the map for each slot. The material need not have them all. */
  constructor(
    private readonly device: GPUDevice,
    given: Material,
    private readonly slots: readonly MapName[],
  ) {
    const material = withColorUse(given);
    const maps = slots.map((name) => bindMap(device, name, material[name]));
    const [color] = maps;
    const hasRoom = slots.length < MAP_SLOTS && material.colorMap?.mipmapFilter !== 'none';
    const coverage = hasRoom && color && coverageTextures.get(color.texture);
    if (coverage) maps[MAP_SLOTS - 1] = { ...color, texture: coverage, view: coverage.createView() };
    super(device, maps);
    this.material = material;
    if (coverage) [this.cutOutCode, this.cutOutShadowCode] = [cutOutCode, cutOutShadowCode];
    const data = new Float32Array(slots.length * TRANSFORM.length);
    slots.forEach((name, slot) => writeTransform(data, slot * TRANSFORM.length, material[name]));
    device.queue.writeBuffer(this.transforms, 0, data);
  }

  override dispose(): void {
    super.dispose();
    for (const name of this.slots) {
      const map = this.material[name];
      if (map) poolOfMap(this.device, name).release(map.image);
    }
  }
}
