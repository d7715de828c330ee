import type { Vec3 } from '../../../../core/vec3.ts';
import { createGroup } from '../../device/bindings.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { perDevice, shaderModule } from '../../device/per-device.ts';
import { structLayout } from '../../../raster/struct-layout.ts';
import { tracedLayout, type TracedWorld } from '../../gpu-scene/bvh/traced-world.ts';
import { QUERY_MODULE, SAMPLE_BYTES } from '../distance-field.ts';
import { latticeOf, type GridParams } from '../../../../distance/grid.ts';
import estimateCode from './estimate.wgsl';
import measureCode from './measure.wgsl';
import { solidTable } from './solid-table.ts';
import unburyCode from './unbury.wgsl';
import windingsCode from './windings.wgsl';

const BUILD = structLayout<'origin' | 'spacing' | 'counts' | 'stride' | 'firstLayer' | 'side'>(measureCode, 'Build');

/** The stride of the first level, all of whose samples search the tree. */
const COARSEST = 8;
/** Samples along Z that a thread of the flood takes. */
const RUN = 16;
/** Each dispatch is submitted alone, and this many samples are far too few to trip a watchdog. */
const SAMPLES_A_DISPATCH = 2 ** 19;
/**
 * The grid is shifted by these spacings, since grids and faces both favour round numbers, and a sample on a face is on
 * neither side.
 */
const NUDGE = [0.00173, 0.00141, 0.00113];

/** The `Searches` of searches.wgsl, which begin with the size of their dispatch. */
const NO_SEARCHES = Uint32Array.of(0, 1, 1, 0);

const bindingsOf = perDevice((device) =>
  device.createBindGroupLayout({
    entries: (['uniform', 'storage', 'storage', 'read-only-storage', 'uniform', 'storage'] as const).map(
      (type, binding) => ({
        binding,
        visibility: GPUShaderStage.COMPUTE,
        buffer: { type },
      }),
    ),
  }),
);

export type Pipelines = Record<'windings' | 'estimate' | 'measure' | 'plant' | 'spread' | 'take', GPUComputePipeline>;

/** They compile while the page goes on drawing. */
export const pipelinesOf = perDevice(async (device): Promise<Pipelines> => {
  const layout = device.createPipelineLayout({ bindGroupLayouts: [bindingsOf(device), tracedLayout(device)] });
  const compile = (code: string, entryPoint: string, constants = {}): Promise<GPUComputePipeline> =>
    device.createComputePipelineAsync({
      label: entryPoint,
      layout,
      compute: { module: shaderModule(device, code), entryPoint, constants },
    });
  const [windings, estimate, measure, plant, spread, take] = await Promise.all([
    compile(windingsCode, 'countWindings'),
    compile(QUERY_MODULE + estimateCode, 'estimateLevel', { COARSEST }),
    compile(measureCode, 'measureListed'),
    ...['plantSeeds', 'spreadSeeds', 'takeSeeds'].map((entry) => compile(QUERY_MODULE + unburyCode, entry, { RUN })),
  ]);
  return { windings, estimate, measure, plant, spread, take };
});

/**
 * Submits a whole build at once, so that all of it sees the traced world as it is now. It starts from empty buffers,
 * taken from `memory`, and returns the one that will hold the samples.
 */
export function submitBuild(memory: GpuMemory, pipelines: Pipelines, traced: TracedWorld, grid: GridParams): GPUBuffer {
  const { device } = memory;
  const { STORAGE, UNIFORM, INDIRECT, COPY_SRC, COPY_DST } = GPUBufferUsage;
  const filled = (data: Uint32Array<ArrayBuffer> | Float32Array<ArrayBuffer>, usage: number): GPUBuffer => {
    const buffer = memory.buffer('sdf build', data.byteLength, usage | COPY_DST);
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  };
  const { counts, spacing, total } = latticeOf(grid);
  const first = grid.origin.map((low, axis) => low + NUDGE[axis] * spacing);
  const floats = new Float32Array(BUILD.length);
  const words = new Uint32Array(floats.buffer);
  first.forEach((place, axis) => (floats[BUILD.origin + axis] = place - traced.origin[axis]));
  floats[BUILD.spacing] = spacing;
  words.set(counts, BUILD.counts);

  const uniforms = filled(floats, UNIFORM);
  const [samples, notes] = [0, 1].map(() => memory.buffer('sdf build', total * SAMPLE_BYTES, STORAGE | COPY_SRC));
  const margin = spacing + (traced.bounds[5] - traced.bounds[2]) / 1000;
  const span = filled(
    Float32Array.of(traced.bounds[2] - margin - first[2], traced.bounds[5] + margin - first[2]),
    UNIFORM,
  );
  const searches = filled(NO_SEARCHES, STORAGE | COPY_SRC);
  const searchGroups = filled(NO_SEARCHES, INDIRECT);
  const buffers = [uniforms, samples, notes, filled(solidTable([...traced.instances]), STORAGE), span, searches];
  const group = createGroup(device, bindingsOf(device), buffers);

  /** Without `groups`, it runs over the listed searches. */
  const submit = (pipeline: GPUComputePipeline, groups?: Vec3): void => {
    device.queue.writeBuffer(uniforms, 0, floats);
    const encoder = device.createCommandEncoder();
    if (!groups) encoder.copyBufferToBuffer(searches, 0, searchGroups, 0, searches.size);
    const pass = encoder.beginComputePass({ label: pipeline.label });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.setBindGroup(1, traced.group);
    if (groups) pass.dispatchWorkgroups(...groups);
    else pass.dispatchWorkgroupsIndirect(searchGroups, 0);
    pass.end();
    device.queue.submit([encoder.finish()]);
  };
  /** Cuts the workgroups that cover the lattice, each a `block` of it and `depth` threads deep, into slices along Z. */
  const inSlices = (block: Vec3, depth: number, samplesAGroup: number, run: (groups: Vec3) => void): void => {
    const [x, y, z] = counts.map((count, axis) => Math.ceil(count / block[axis]));
    const layers = Math.max(1, Math.floor(SAMPLES_A_DISPATCH / (samplesAGroup * x * y)));
    for (let layer = 0; layer < z; layer += layers) {
      words[BUILD.firstLayer] = depth * layer;
      run([x, y, Math.min(layers, z - layer)]);
    }
  };
  const flood = (pipeline: GPUComputePipeline): void =>
    inSlices([8, 8, RUN], 1, 64 * RUN, (groups) => submit(pipeline, groups));

  submit(pipelines.windings, [Math.ceil(counts[0] / 8), Math.ceil(counts[1] / 8), 1]);
  for (let stride = COARSEST; stride >= 1; stride /= 2) {
    words[BUILD.stride] = stride;
    // A coarse sample searches further.
    inSlices([4 * stride, 4 * stride, 4 * stride], 4, 64 * stride ** 2, (groups) => {
      device.queue.writeBuffer(searches, 0, NO_SEARCHES);
      submit(pipelines.estimate, groups);
      submit(pipelines.measure);
    });
  }
  flood(pipelines.plant);
  // Each stride twice, since a round looks only along the axes.
  for (let round = 2 * Math.ceil(Math.log2(Math.max(...counts) - 1)) - 2; round >= -1; round--) {
    words[BUILD.stride] = 2 ** Math.max(round >> 1, 0);
    flood(pipelines.spread);
    words[BUILD.side] ^= 1;
  }
  flood(pipelines.take);
  return samples;
}
