import type { GpuMemory } from '../../device/memory.ts';
import { computeLayout, stored, UNFILTERED, WORDS, type Run } from '../pipelines.ts';
import code from './pyramid.wgsl';

/** The first has a texel for each 2 x 2 pixels. */
const LEVELS = 5;
const FORMAT = 'r32float';

const layout = computeLayout(WORDS, WORDS, UNFILTERED, stored(FORMAT));

/** The depths that screen.wgsl skips empty space by. */
export class DepthPyramid {
  view!: GPUTextureView;

  private texture: GPUTexture | undefined;
  private levels: GPUTextureView[] = [];

  constructor(private readonly memory: GpuMemory) {
    this.fit([1, 1]);
  }

  /** `layers` are the two gloss buffers, and `size` is the picture's. */
  build(run: Run, layers: GPUTextureView[], size: number[]): void {
    const { width, height } = this.fit(size);
    this.levels.forEach((level, i) => {
      // The first level reads no other, but one must be bound.
      const resources = [...layers, this.levels[i ? i - 1 : 1], level];
      run({ code, entryPoint: i ? 'nextLevel' : 'firstLevel', layout }, resources, [width >> i, height >> i]);
    });
  }

  dispose(): void {
    this.memory.free(this.texture);
  }

  private fit(picture: number[]): GPUTexture {
    // Mipmaps round down, and would lose the last pixels.
    const size = picture.map((side) => Math.ceil(side / 2 ** LEVELS) * 2 ** (LEVELS - 1));
    if (this.texture?.width === size[0] && this.texture.height === size[1]) return this.texture;
    this.dispose();
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING;
    const texture = this.memory.texture({ label: 'depth pyramid', size, format: FORMAT, mipLevelCount: LEVELS, usage });
    this.view = texture.createView();
    this.levels = Array.from({ length: LEVELS }, (_, i) => texture.createView({ baseMipLevel: i, mipLevelCount: 1 }));
    return (this.texture = texture);
  }
}
