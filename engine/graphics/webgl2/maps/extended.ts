// The extensions of materials, by the same WGSL as WebGPU draws them with.
import anisotropy from '../../materials/extensions/anisotropy/raster.wgsl?glsl';
import clearcoat from '../../materials/extensions/clearcoat/raster.wgsl?glsl';
import dispersion from '../../materials/extensions/dispersion/raster.wgsl?glsl';
import iridescence from '../../materials/extensions/iridescence/raster.wgsl?glsl';
import sheen from '../../materials/extensions/sheen/raster.wgsl?glsl';
import specular from '../../materials/extensions/specular/raster.wgsl?glsl';
import transmission from '../../materials/extensions/transmission/raster.wgsl?glsl';
import volume from '../../materials/extensions/volume/raster.wgsl?glsl';
import { extensionRecordOf } from '../../raster/maps/extension-record.ts';
import texturedCode from '../../raster/shading/textured.wgsl?glsl';
import type { Device } from '../device/device.ts';
import { GlBuffer } from '../device/resources.ts';
import type { Batch, MaterialShading } from '../scene/types.ts';
import { BoundMaps } from './bound-maps.ts';
import code from './extended.wgsl?glsl';

const CODE = { anisotropy, clearcoat, dispersion, iridescence, sheen, specular, transmission, volume };

/** Binds a batch's core maps, and the values and maps of its extensions. */
export function extendMaterial(device: Device, batch: Batch): MaterialShading {
  const { gl } = device;
  const { material, style } = batch;
  const { record, slots, constants } = extensionRecordOf(batch);
  const maps = new BoundMaps(device, material, slots);
  const extensions = new GlBuffer(gl).fill(record);
  const own = batch.maps.parts.length ? batch.maps.parts.slice(0, -1) : [texturedCode];
  return {
    key: JSON.stringify(constants) + maps.code + batch.maps.key,
    parts: [...own, code, ...style.extensions.map((name) => CODE[name]), maps.code],
    casterParts: batch.maps.casterParts,
    constants: { ...batch.maps.constants, ...constants },
    // A shader may name the transforms of core maps that the material lacks, and must then be given some buffer.
    bindings: { ...maps.bindings, extensions, mapTransforms: batch.maps.bindings?.mapTransforms ?? extensions },
    resources: [extensions, ...maps.textures],
    dispose() {
      maps.dispose();
      extensions.dispose();
    },
  };
}
