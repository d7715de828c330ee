import { mapsKey } from '../../materials/maps-key.ts';
import type { MapName, Material } from '../../materials/material.ts';
import { MapSet } from '../gpu-scene/map-set.ts';
import { mapStyleOf, slotConstants, uvPairsOf } from '../../raster/maps/map-slots.ts';
import code from '../../raster/shading/textured.wgsl';

/** A material's maps, with the WGSL by which the forward pass reads them. */
export class ForwardMapSet extends MapSet {
  static readonly keyOf = mapsKey;
  static readonly styleOf = mapStyleOf;

  override readonly forwardCode = code;
  override readonly constants: Readonly<Record<string, number>>;

  constructor(device: GPUDevice, material: Material, slots: readonly MapName[]) {
    super(device, material, slots);
    this.constants = { ...slotConstants(slots), UV_PAIRS: uvPairsOf(material, slots) };
  }
}
