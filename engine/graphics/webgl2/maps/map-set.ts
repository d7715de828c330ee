import { mapsKey } from '../../materials/maps-key.ts';
import type { MapName, Material } from '../../materials/material.ts';
import { withColorUse } from '../../materials/texture-use.ts';
import { MAP_SLOTS, mapStyleOf, slotConstants, uvPairsOf } from '../../raster/maps/map-slots.ts';
import { TRANSFORM } from '../../raster/maps/map-transform.ts';
import { writeTransform } from '../../raster/maps/write-transform.ts';
import texturedCode from '../../raster/shading/textured.wgsl?glsl';
import type { Device } from '../device/device.ts';
import type { Constants } from '../device/link.ts';
import { GlBuffer, type Bindings, type Resource } from '../device/resources.ts';
import type { MaterialShading } from '../scene/types.ts';
import { BoundMaps } from './bound-maps.ts';
import cutOutShadowCode from './cut-out-shadow.wgsl?glsl';
import cutOutCode from './cut-out.wgsl?glsl';

/** Uploads and binds a material's core maps. A scene with no texture never fetches this. */
export class MapSet implements MaterialShading {
  static readonly prepare = withColorUse;
  static readonly keyOf = mapsKey;
  static readonly styleOf = mapStyleOf;

  readonly isCutOut: boolean;
  readonly key: string;
  readonly parts: string[];
  readonly casterParts: string[];
  readonly constants: Constants;
  readonly bindings: Bindings;
  readonly resources: Resource[];

  readonly #maps: BoundMaps;
  readonly #transforms: GlBuffer;

  constructor(device: Device, material: Material, slots: readonly MapName[]) {
    const maps = (this.#maps = new BoundMaps(
      device,
      material,
      slots.map((name, slot) => [name, slot]),
    ));
    const data = new Float32Array(MAP_SLOTS * TRANSFORM.length);
    slots.forEach((name, slot) => writeTransform(data, slot * TRANSFORM.length, material[name]));
    this.#transforms = new GlBuffer(device.gl).fill(data);
    const { image, mipmapFilter } = material.colorMap ?? {};
    const isCutOut = (this.isCutOut = image?.use?.kind === 'color' && image.use.cutoff > 0 && mipmapFilter !== 'none');
    this.parts = [texturedCode, ...(isCutOut ? [cutOutCode] : []), maps.code];
    this.casterParts = isCutOut ? [cutOutCode, cutOutShadowCode, maps.code] : [maps.code];
    this.constants = { ...slotConstants(slots), UV_PAIRS: uvPairsOf(material, slots) };
    this.bindings = { ...maps.bindings, mapTransforms: this.#transforms };
    this.resources = [this.#transforms, ...maps.textures];
    this.key = `${Object.keys(maps.bindings).length < slots.length ? maps.code : ''}${isCutOut}`;
  }

  dispose(): void {
    this.#maps.dispose();
    this.#transforms.dispose();
  }
}
