import { bytesOf, type GpuMemory } from '../../device/memory.ts';
import { ATLAS_BRICKS, BRICK_SAMPLES } from './layout.ts';

const LAYER = ATLAS_BRICKS ** 2;

/** Hands out the bricks of the atlas, whose texture grows as they are taken. */
export class BrickPool {
  texture: GPUTexture;

  private readonly spare: number[] = [];
  private issued = 0;

  constructor(
    private readonly memory: GpuMemory,
    readonly capacity: number,
  ) {
    this.texture = this.createTexture(1);
  }

  get used(): number {
    return this.issued - this.spare.length;
  }

  get bytes(): number {
    return bytesOf(this.texture);
  }

  /** Returns -1 when it is full. */
  take(): number {
    return this.spare.pop() ?? (this.issued < this.capacity ? this.issued++ : -1);
  }

  give(brick: number): void {
    this.spare.push(brick);
  }

  /** Makes room for all that has been taken, or gives the room back once none is in use. */
  fit(): void {
    if (!this.used) this.issued = this.spare.length = 0;
    const { device } = this.memory;
    const old = this.texture;
    const layers = old.depthOrArrayLayers / BRICK_SAMPLES;
    const needed = Math.ceil(this.issued / LAYER);
    if (needed ? needed <= layers : layers === 1) return;
    this.texture = this.createTexture(Math.min(Math.ceil(1.5 * needed) || 1, Math.ceil(this.capacity / LAYER)));
    if (needed) {
      // Submitted at once, so that the old one can go.
      const encoder = device.createCommandEncoder();
      const size = [old.width, old.height, old.depthOrArrayLayers];
      encoder.copyTextureToTexture({ texture: old }, { texture: this.texture }, size);
      device.queue.submit([encoder.finish()]);
    }
    this.memory.free(old);
  }

  dispose(): void {
    this.memory.free(this.texture);
  }

  private createTexture(layers: number): GPUTexture {
    const { TEXTURE_BINDING, STORAGE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
    return this.memory.texture({
      label: 'bricks',
      dimension: '3d',
      size: [ATLAS_BRICKS, ATLAS_BRICKS, layers].map((bricks) => bricks * BRICK_SAMPLES),
      format: 'rgba8unorm',
      usage: TEXTURE_BINDING | STORAGE_BINDING | COPY_SRC | COPY_DST,
    });
  }
}
