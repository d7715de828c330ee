import type { GpuMemory } from '../../device/memory.ts';

/** A texture that compute shaders write and read, which is made again when its size changes. */
export class Scratch {
  view!: GPUTextureView;

  private texture: GPUTexture | undefined;

  constructor(
    private readonly memory: GpuMemory,
    private readonly label: string,
    private readonly format: GPUTextureFormat,
  ) {}

  fit(size: number[]): GPUTextureView {
    const { memory, label, format, texture } = this;
    if (texture?.width === size[0] && texture.height === size[1]) return this.view;
    memory.free(texture);
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING;
    this.texture = memory.texture({ label, size, format, usage });
    return (this.view = this.texture.createView());
  }

  dispose(): void {
    this.memory.free(this.texture);
    this.texture = undefined;
  }
}

/** This frame's texture and the last one's. The last keeps its own size, so a history outlives a change of resolution. */
export class PingPong {
  now!: GPUTextureView;
  last!: GPUTextureView;

  private readonly pair: Scratch[];

  constructor(memory: GpuMemory, label: string, format: GPUTextureFormat) {
    this.pair = [0, 1].map(() => new Scratch(memory, label, format));
  }

  advance(size: number[]): void {
    const [now, last] = this.pair.reverse();
    this.now = now.fit(size);
    this.last = last.view ?? last.fit(size);
  }

  dispose(): void {
    for (const scratch of this.pair) scratch.dispose();
  }
}
