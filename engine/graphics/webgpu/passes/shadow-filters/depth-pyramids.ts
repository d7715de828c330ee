import { createGroup, createLayout } from '../../device/bindings.ts';
import { GrowingBuffer, type GpuMemory } from '../../device/memory.ts';
import { perDevice, perDeviceAndKey, shaderModule } from '../../device/per-device.ts';
import type { PassFrame } from '../pass.ts';
import { FINEST_CELLS, TILE_CELLS } from './constants.ts';
import code from './depth-pyramid.wgsl';
import type { PlacedAtlas } from './placed-atlas.ts';

const layoutOf = perDevice((device) =>
  createLayout(device, [
    { buffer: { type: 'read-only-storage' } },
    { texture: { sampleType: 'depth', viewDimension: '2d-array' } },
    { texture: {} },
    { buffer: { type: 'storage' }, visibility: GPUShaderStage.COMPUTE },
  ]),
);

const pipelinesOf = perDeviceAndKey((device, tinted: boolean) => {
  const layout = device.createPipelineLayout({ bindGroupLayouts: [layoutOf(device)] });
  const module = shaderModule(device, code);
  const constants = { TINTED: Number(tinted) };
  return {
    finest: device.createComputePipeline({ layout, compute: { module, entryPoint: 'finest', constants } }),
    coarser: device.createComputePipeline({ layout, compute: { module, entryPoint: 'coarser' } }),
  };
});

/**
 * For each tile, the depth nearest the light in cells of several sizes. It bounds the search for blockers, so that the
 * search neither wastes its taps nor misses a thin caster.
 */
export class DepthPyramids {
  readonly buffer: GPUBuffer;
  readonly #jobs: GrowingBuffer[];

  constructor(
    private readonly memory: GpuMemory,
    private readonly atlases: readonly PlacedAtlas[],
  ) {
    const tiles = atlases.reduce((sum, { capacity }) => sum + capacity, 0);
    this.buffer = memory.buffer('shadow pyramids', 4 * TILE_CELLS * tiles || 4, GPUBufferUsage.STORAGE);
    this.#jobs = atlases.map(() => new GrowingBuffer(memory, 'stale shadow cells', GPUBufferUsage.STORAGE));
  }

  /** Follows the atlases' redraws. `tints` is read only if `tinted`. */
  encode({ encoder, timer }: PassFrame, tints: GPUTextureView, tinted: boolean): void {
    const { device } = this.memory;
    const { finest, coarser } = pipelinesOf(device, tinted);
    this.atlases.forEach(({ atlas: { redraws, tileSize, view }, columns, firstTile, tintTop }, i) => {
      if (!redraws.length) return;
      const words = [tileSize, columns, firstTile, tintTop];
      for (const { index, texels } of redraws) {
        // A tint's texel may reach one past the stale ones.
        const low = texels.slice(0, 2).map((texel) => Math.floor((Math.max(texel - 1, 0) * FINEST_CELLS) / tileSize));
        const high = texels.slice(2).map((texel) => Math.ceil(((texel + 1) * FINEST_CELLS) / tileSize));
        words.push(...low, ...high, index, 0, 0, 0);
      }
      const jobs = this.#jobs[i];
      jobs.reserve(4 * words.length);
      jobs.write(Uint32Array.from(words), 0, words.length);

      const pass = encoder.beginComputePass(timer.pass('shadows'));
      const resources = [{ buffer: jobs.buffer }, view, tints, { buffer: this.buffer }];
      pass.setBindGroup(0, createGroup(device, layoutOf(device), resources));
      pass.setPipeline(finest);
      pass.dispatchWorkgroups(FINEST_CELLS / 8, FINEST_CELLS / 8, redraws.length);
      pass.setPipeline(coarser);
      pass.dispatchWorkgroups(Math.ceil((TILE_CELLS - FINEST_CELLS ** 2) / 64), 1, redraws.length);
      pass.end();
    });
  }

  dispose(): void {
    this.memory.free(this.buffer, ...this.#jobs.map(({ buffer }) => buffer));
  }
}
