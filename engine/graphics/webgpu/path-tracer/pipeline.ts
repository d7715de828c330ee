import { perDevice, perDeviceAndKey, shaderModule } from '../device/per-device.ts';
import { structLayout } from '../../raster/struct-layout.ts';
import { tracedLayout } from '../gpu-scene/bvh/traced-world.ts';
import type { ExtensionRecords } from './extension-records.ts';
import jobCode from './job.wgsl';
import type { Slice } from './slices.ts';

export const JOB = structLayout<
  | keyof Slice
  | 'sunCount'
  | 'shadowedSuns'
  | 'lampCount'
  | 'emitterCount'
  | 'firstEmitter'
  | 'skySize'
  | 'inverseEmission'
  | 'near'
  | 'far'
>(jobCode, 'Job');

/** The shader's overrides: a scene carries only the code for what it has. */
export type Traits = Record<'EMITTERS' | 'PATTERNED' | 'PANORAMA' | 'SEE_THROUGH' | 'SIZED_LIGHTS', boolean>;

/** The sky and the lamps keep the numbers that sky.wgsl and lamp.wgsl give them. */
export const BINDINGS = [0, 1, 2, 3, 4, 5, 7, 10, 8, 9];

export const pathLayout = perDevice((device) => {
  const means = { access: 'read-write', format: 'r32float', viewDimension: '2d-array' } as const;
  const entries = [
    { buffer: {} },
    { buffer: {} },
    { buffer: { type: 'read-only-storage' } } as const,
    { storageTexture: means },
    { texture: {} },
    { texture: {} },
    { sampler: {} },
    { buffer: { type: 'read-only-storage' } } as const,
    { buffer: {} },
    { buffer: {} },
  ];
  return device.createBindGroupLayout({
    entries: entries.map((entry, i) => ({ ...entry, binding: BINDINGS[i], visibility: GPUShaderStage.COMPUTE })),
  });
});

const pipelinesOf = perDeviceAndKey<string, Map<string, GPUComputePipeline>>(() => new Map());

export function pathPipeline(
  device: GPUDevice,
  { code, constants }: ExtensionRecords,
  traits: Traits,
): GPUComputePipeline {
  const [made, key] = [pipelinesOf(device, code), JSON.stringify([traits, constants])];
  const flags = Object.fromEntries(Object.entries(traits).map(([name, isOn]) => [name, Number(isOn)]));
  const pipeline =
    made.get(key) ??
    device.createComputePipeline({
      label: 'reference',
      layout: device.createPipelineLayout({ bindGroupLayouts: [pathLayout(device), tracedLayout(device)] }),
      compute: { module: shaderModule(device, code), constants: { ...flags, ...constants } },
    });
  made.set(key, pipeline);
  return pipeline;
}
