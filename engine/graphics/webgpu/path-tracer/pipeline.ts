import { perDevice, perDeviceAndKey, shaderModule } from '../device/per-device.ts';
import { structLayout } from '../device/struct-layout.ts';
import { tracedLayout } from '../gpu-scene/bvh/traced-world.ts';
import code from './path.wgsl';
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
>(code, 'Job');

/** The shader's overrides: a scene carries only the code for what it has. */
export type Traits = Record<'EMITTERS' | 'PATTERNED' | 'PANORAMA' | 'SEE_THROUGH', boolean>;

/** The sky keeps the numbers that sky.wgsl gives it. */
export const BINDINGS = [0, 1, 2, 3, 4, 5, 7];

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
  ];
  return device.createBindGroupLayout({
    entries: entries.map((entry, i) => ({ ...entry, binding: BINDINGS[i], visibility: GPUShaderStage.COMPUTE })),
  });
});

const pipelineOf = perDeviceAndKey((device, constants: string) =>
  device.createComputePipeline({
    label: 'reference',
    layout: device.createPipelineLayout({ bindGroupLayouts: [pathLayout(device), tracedLayout(device)] }),
    compute: { module: shaderModule(device, code), constants: JSON.parse(constants) as Record<string, number> },
  }),
);

export const pathPipeline = (device: GPUDevice, traits: Traits): GPUComputePipeline =>
  pipelineOf(
    device,
    JSON.stringify(traits, (key, value: unknown) => (key ? Number(value) : value)),
  );
