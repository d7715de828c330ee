import { computePipeline } from '../device/compute.ts';
import type { GpuMemory } from '../device/memory.ts';
import { BLOCK } from './constants.ts';
import code from './pyramid.wgsl';

/** The side of a workgroup. */
const TILE = 8;
/** Each level costs a dispatch, and a test can as well start from this many texels each way. */
const COARSEST_SIDE = 4;

/** The farthest depth in each block of a picture, at every scale: a hierarchical Z-buffer. */
export class DepthPyramid {
  readonly view: GPUTextureView;

  readonly #texture: GPUTexture;
  readonly #levels: { pipeline: GPUComputePipeline; group: GPUBindGroup; size: number[] }[];

  /** `depth` is multisampled. */
  constructor(
    private readonly memory: GpuMemory,
    readonly depth: GPUTextureView,
    pictureSize: number[],
  ) {
    const { device } = memory;
    const blocks = pictureSize.map((side) => Math.ceil(side / BLOCK));
    const mipLevelCount = 1 + Math.max(0, Math.ceil(Math.log2(Math.max(...blocks) / COARSEST_SIDE)));
    // Each level must be exactly half of the last.
    const unit = 2 ** (mipLevelCount - 1);
    const size = blocks.map((side) => Math.ceil(side / unit) * unit);
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING;
    const texture = memory.texture({ label: 'depth pyramid', size, format: 'r32float', mipLevelCount, usage });
    const viewOf = (baseMipLevel: number): GPUTextureView => texture.createView({ baseMipLevel, mipLevelCount: 1 });
    this.#texture = texture;
    this.view = texture.createView();
    this.#levels = Array.from({ length: mipLevelCount }, (_, level) => {
      const pipeline = computePipeline(device, code, level ? 'coarserLevel' : 'finestLevel');
      const entries = [
        level ? { binding: 1, resource: viewOf(level - 1) } : { binding: 0, resource: depth },
        { binding: 2, resource: viewOf(level) },
      ];
      const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
      return { pipeline, group, size: size.map((side) => Math.ceil((side >> level) / TILE)) };
    });
  }

  build(pass: GPUComputePassEncoder): void {
    for (const { pipeline, group, size } of this.#levels) {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, group);
      pass.dispatchWorkgroups(size[0], size[1]);
    }
  }

  dispose(): void {
    this.memory.free(this.#texture);
  }
}
