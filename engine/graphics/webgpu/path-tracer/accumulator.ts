import { CachedGroup, createGroup } from '../device/bindings.ts';
import { drawFullscreen } from '../device/draw-fullscreen.ts';
import { fullscreenPipeline } from '../device/fullscreen.ts';
import type { GpuMemory } from '../device/memory.ts';
import { perDevice } from '../device/per-device.ts';
import type { PassFrame } from '../passes/pass.ts';
import { RADIANCE_FORMAT } from '../passes/formats.ts';
import code from './show.wgsl';

const showPipeline = perDevice((device) => fullscreenPipeline(device, code, RADIANCE_FORMAT));

/** The mean of each pixel's samples, in 32 bits. A layer a channel, since only such a texture can be edited in place. */
export class Accumulator {
  view!: GPUTextureView;

  private texture: GPUTexture | null = null;
  private readonly turnsDone: GPUBuffer;
  private readonly preExposure: GPUBuffer;
  private readonly group = new CachedGroup();

  constructor(private readonly memory: GpuMemory) {
    this.turnsDone = memory.buffer('turns done', 4, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
    this.preExposure = memory.buffer('pre-exposure', 4, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
  }

  resize(width: number, height: number): void {
    if (this.texture?.width === width && this.texture.height === height) return;
    this.memory.free(this.texture);
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING;
    this.texture = this.memory.texture({ label: 'means', size: [width, height, 4], format: 'r32float', usage });
    this.view = this.texture.createView();
  }

  show({ encoder, color }: PassFrame, turnsDone: number): void {
    const { device } = this.memory;
    const pipeline = showPipeline(device);
    const group = this.group.get([this.view], () =>
      createGroup(device, pipeline.getBindGroupLayout(0), [
        this.view,
        { buffer: this.turnsDone },
        { buffer: this.preExposure },
      ]),
    );
    device.queue.writeBuffer(this.turnsDone, 0, Uint32Array.of(turnsDone));
    device.queue.writeBuffer(this.preExposure, 0, Float32Array.of(color.preExposure));
    drawFullscreen(encoder, color.view, pipeline, group);
  }

  dispose(): void {
    this.memory.free(this.texture, this.turnsDone, this.preExposure);
  }
}
