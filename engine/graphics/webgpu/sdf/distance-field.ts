import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import { noSurface, type DistanceSample } from '../../../distance/field.ts';
import { computePipeline } from '../device/compute.ts';
import { checked } from '../device/errors.ts';
import type { GpuMemory } from '../device/memory.ts';
import { readBuffer } from '../device/readback.ts';
import { structLayout } from '../../raster/struct-layout.ts';
import { WORKGROUP_SIZE } from '../device/workgroup.ts';
import { latticeOf, type GridParams } from '../../../distance/grid.ts';
import queryText from './query.wgsl?text';
import samplePoints from './sample-points.wgsl';
import { MAX_RESOLUTION } from '../../../distance/settings.ts';

/** It is not minified, since a page's own shaders call its functions by name. */
export const QUERY_MODULE: string = queryText;

export const SAMPLE_BYTES = 8;

type GridField = 'origin' | 'voxelSize' | 'originRest' | 'spacing' | 'size' | 'counts';
const GRID = structLayout<GridField>(QUERY_MODULE, 'SdfGrid');
const QUERY = structLayout<'point' | 'distance' | 'inGrid'>(samplePoints, 'Query');
const SAMPLE_POINTS = QUERY_MODULE + samplePoints;

const MOST_POINTS_A_DISPATCH = 2 ** 20;
/** Up to this resolution there is room for any grid, so that a refit leaves the bindings as they are. */
const ROOMY_RESOLUTION = 128;

/** The SDF that queries and shaders read. */
export class DistanceField {
  /** `null` while there is nothing in it. */
  grid: GridParams | null = null;
  /** The same array for as long as it binds the same buffers. */
  entries: GPUBindGroupEntry[] | null = null;

  private readonly uniforms: GPUBuffer;
  private samples: GPUBuffer | null = null;

  constructor(private readonly memory: GpuMemory) {
    this.uniforms = memory.buffer('sdf grid', GRID.length * 4, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
  }

  /** Takes a copy of a finished build. */
  publish(grid: GridParams, built: GPUBuffer): void {
    const { device } = this.memory;
    const { counts, spacing, total } = latticeOf(grid);
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(built, 0, this.reserve(total, Math.max(...counts)), 0, total * SAMPLE_BYTES);
    device.queue.submit([encoder.finish()]);

    const values = new Float32Array(GRID.length);
    grid.origin.forEach((low, axis) => {
      values[GRID.origin + axis] = low;
      values[GRID.originRest + axis] = low - Math.fround(low);
      values[GRID.size + axis] = grid.dimensions[axis] * grid.voxelSize;
    });
    values[GRID.voxelSize] = grid.voxelSize;
    values[GRID.spacing] = spacing;
    new Uint32Array(values.buffer).set(counts, GRID.counts);
    device.queue.writeBuffer(this.uniforms, 0, values);
    this.grid = grid;
  }

  /** Shaders that have it bound then find no surface. */
  clear(): void {
    this.memory.device.queue.writeBuffer(this.uniforms, 0, new Float32Array(GRID.length));
    this.grid = null;
  }

  async sample(points: readonly Vec3Like[]): Promise<DistanceSample[]> {
    const { grid, entries } = this;
    if (!grid || !entries) return points.map(noSurface);
    const parts: Promise<DistanceSample[]>[] = [];
    for (let at = 0; at < points.length; at += MOST_POINTS_A_DISPATCH) {
      const part = points.slice(at, at + MOST_POINTS_A_DISPATCH);
      parts.push(checked(this.memory.device, () => this.dispatch(part, grid, entries)));
    }
    return (await Promise.all(parts)).flat();
  }

  private async dispatch(
    points: readonly Vec3Like[],
    { origin }: GridParams,
    entries: GPUBindGroupEntry[],
  ): Promise<DistanceSample[]> {
    const { memory } = this;
    const { device } = memory;
    const values = new Float32Array(points.length * QUERY.length);
    points.forEach((point, i) => {
      for (let axis = 0; axis < 3; axis++) values[i * QUERY.length + axis] = point[axis] - origin[axis];
    });
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const buffer = memory.buffer('sdf queries', values.byteLength, STORAGE | COPY_SRC | COPY_DST);
    device.queue.writeBuffer(buffer, 0, values);

    const pipeline = computePipeline(device, SAMPLE_POINTS, 'samplePoints');
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    [[{ binding: 0, resource: { buffer } }], entries].forEach((own, group) =>
      pass.setBindGroup(group, device.createBindGroup({ layout: pipeline.getBindGroupLayout(group), entries: own })),
    );
    pass.dispatchWorkgroups(Math.ceil(points.length / WORKGROUP_SIZE));
    pass.end();
    device.queue.submit([encoder.finish()]);

    const answers = new Float32Array(await readBuffer(device, buffer).finally(() => memory.free(buffer)));
    return points.map((_, i) => {
      const at = i * QUERY.length;
      const normal: Vec3 = [answers[at], answers[at + 1], answers[at + 2]];
      return { distance: answers[at + QUERY.distance], normal, inGrid: answers[at + QUERY.inGrid] > 0 };
    });
  }

  private reserve(total: number, side: number): GPUBuffer {
    const wanted = SAMPLE_BYTES * (side <= ROOMY_RESOLUTION + 1 ? side ** 3 : Math.min(2 * total, MAX_RESOLUTION ** 3));
    const { samples, memory } = this;
    if (samples && samples.size >= total * SAMPLE_BYTES && samples.size <= 4 * wanted) return samples;
    memory.free(samples);
    this.samples = memory.buffer('sdf samples', wanted, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST);
    this.entries = [this.uniforms, this.samples].map((buffer, binding) => ({ binding, resource: { buffer } }));
    return this.samples;
  }
}
