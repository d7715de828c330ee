import { isEmptyBox, type BoxLike } from '../../../../core/box.ts';
import { clamp } from '../../../../core/scalar.ts';
import type { Vec3Like } from '../../../../core/vec3.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { structLayout } from '../../../raster/struct-layout.ts';
import type { Cascade } from './cascade.ts';
import { TABLE_LENGTH } from './cell-table.ts';
import code from './cells.wgsl';
import { BLOCK_CELLS, MAX_BRICK_CASCADES } from './layout.ts';

const CASCADES = structLayout<'low' | 'high' | 'count' | 'side' | 'texel' | 'windows'>(code, 'BrickCascades');
/** In the coarsest voxels: no thickened surface is further than this outside the scene's bounds. */
const PADDING = 1.5;
const FARTHEST = 1e18;
/** `GPUShaderStage.COMPUTE`, which a browser without WebGPU lacks. */
const visibility = 4;

/** The bindings of cells.wgsl. */
export const BRICK_BINDINGS: GPUBindGroupLayoutEntry[] = [
  { binding: 0, visibility, buffer: {} },
  { binding: 1, visibility, buffer: { type: 'read-only-storage' } },
  { binding: 2, visibility, texture: { viewDimension: '3d' } },
  { binding: 3, visibility, sampler: {} },
];

/** What rays read. */
export class RayBindings {
  entries: GPUBindGroupEntry[] = [];

  private readonly uniforms: GPUBuffer;
  private readonly cells: GPUBuffer;
  private readonly floats = new Float32Array(CASCADES.length);

  constructor(
    private readonly memory: GpuMemory,
    private atlas: GPUTexture,
  ) {
    const { UNIFORM, STORAGE, COPY_DST } = GPUBufferUsage;
    this.uniforms = memory.buffer('brick cascades', this.floats.byteLength, UNIFORM | COPY_DST);
    this.cells = memory.buffer('brick cells', 4 * TABLE_LENGTH * MAX_BRICK_CASCADES, STORAGE | COPY_DST);
    this.bind();
  }

  get bytes(): number {
    return this.uniforms.size + this.cells.size;
  }

  /** `side` is in blocks. */
  write(cascades: readonly Cascade[], side: number, bounds: BoxLike, origin: Vec3Like, atlas: GPUTexture): void {
    const { floats } = this;
    const { queue } = this.memory.device;
    if (atlas !== this.atlas) {
      this.atlas = atlas;
      this.bind();
    }
    const padding = PADDING * cascades[cascades.length - 1].voxel;
    for (let axis = 0; axis < 3; axis++) {
      const [low, high] = isEmptyBox(bounds) ? [0, 0] : [bounds[axis], bounds[axis + 3]];
      floats[CASCADES.low + axis] = clamp(low - padding - origin[axis], -FARTHEST, FARTHEST);
      floats[CASCADES.high + axis] = clamp(high + padding - origin[axis], -FARTHEST, FARTHEST);
    }
    new Uint32Array(floats.buffer)[CASCADES.count] = cascades.length;
    floats[CASCADES.side] = side * BLOCK_CELLS;
    floats.set([1 / atlas.width, 1 / atlas.height, 1 / atlas.depthOrArrayLayers], CASCADES.texel);
    cascades.forEach(({ corner, cell, table }, i) => {
      floats.set([...corner.map((value, axis) => value - origin[axis]), 1 / cell], CASCADES.windows + 4 * i);
      table.upload(queue, this.cells, i * TABLE_LENGTH);
    });
    queue.writeBuffer(this.uniforms, 0, floats);
  }

  dispose(): void {
    this.memory.free(this.uniforms, this.cells);
  }

  private bind(): void {
    const sampler = this.memory.device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
    const resources = [{ buffer: this.uniforms }, { buffer: this.cells }, this.atlas.createView(), sampler];
    this.entries = resources.map((resource, binding) => ({ binding, resource }));
  }
}
