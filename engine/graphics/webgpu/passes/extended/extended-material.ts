import { EXTENSIONS } from '../../../materials/extensions/extensions.ts';
import type { MaterialExtension } from '../../../materials/extensions/extension.ts';
import { createLayout } from '../../device/bindings.ts';
import { perDeviceAndKey } from '../../device/per-device.ts';
import type { Batch, ExtendedMaterial } from '../../gpu-scene/batches.ts';
import { extensionRecordOf } from '../../../raster/maps/extension-record.ts';
import base from '../../../raster/shading/forward.wgsl';
import texturedCode from '../../../raster/shading/textured.wgsl';
import { FIRST_SAMPLER, FIRST_TEXTURE, RECORD_BINDING } from '../../../raster/maps/bindings.ts';
import code from '../../../raster/maps/extended.wgsl';
import { SharedMaps } from './shared-maps.ts';

/** A short name for a text, since a batch's key is joined to others in every frame. */
const numberOf = perDeviceAndKey<string, number>(() => texts++);
let texts = 0;

const layoutOf = perDeviceAndKey((device, counts: string) => {
  const [textures, samplers, stackAt] = counts.split(',').map(Number);
  const visibility = GPUShaderStage.FRAGMENT;
  return createLayout(device, [
    { buffer: {} },
    { binding: RECORD_BINDING, buffer: {} },
    ...Array.from({ length: textures }, (_, i) => ({
      binding: FIRST_TEXTURE + i,
      visibility,
      texture: { viewDimension: i === stackAt ? '2d-array' : '2d' } as const,
    })),
    ...Array.from({ length: samplers }, (_, i) => ({ binding: FIRST_SAMPLER + i, visibility, sampler: {} })),
  ]);
});

/** Binds a batch's core maps, and the values and maps of its extensions, whose code must have arrived. */
export function extendMaterial(device: GPUDevice, batch: Batch): ExtendedMaterial {
  const { material, style } = batch;
  const { record, slots, constants } = extensionRecordOf(batch);
  const extensionCode = style.extensions.map((name) => (EXTENSIONS[name].code.current as MaterialExtension).rasterCode);
  const maps = new SharedMaps(device, material, slots);
  const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
  const buffer = device.createBuffer({ label: 'extensions', size: record.byteLength, usage });
  device.queue.writeBuffer(buffer, 0, record);
  const layout = layoutOf(
    device,
    `${maps.views.length},${maps.samplers.length},${maps.hasStack ? maps.views.length - 1 : -1}`,
  );
  const entries = [
    { binding: 0, resource: { buffer: batch.maps.transforms } },
    { binding: RECORD_BINDING, resource: { buffer } },
    ...maps.views.map((resource, i) => ({ binding: FIRST_TEXTURE + i, resource })),
    ...maps.samplers.map((resource, i) => ({ binding: FIRST_SAMPLER + i, resource })),
  ];
  return {
    // An extension may call whatever forward.wgsl declares, so it is never laid over the plain shader.
    base,
    code: [texturedCode, code, maps.code, ...extensionCode],
    constants,
    key: JSON.stringify(constants) + numberOf(device, maps.code),
    layout,
    group: device.createBindGroup({ layout, entries }),
    textures: maps.textures,
    dispose() {
      buffer.destroy();
      maps.release();
    },
  };
}
