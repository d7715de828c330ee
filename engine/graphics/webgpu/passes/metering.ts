import { CachedGroup, createGroup } from '../device/bindings.ts';
import { checked } from '../device/errors.ts';
import { drawFullscreen, fullscreenPipeline } from '../device/fullscreen.ts';
import type { GpuMemory } from '../device/memory.ts';
import { perDevice } from '../device/per-device.ts';
import { fromHalf, readTexture } from '../device/readback.ts';
import type { Film } from './color-buffer.ts';
import { RADIANCE_FORMAT } from './frame.ts';
import code from './meter.wgsl';
import type { Reading } from '../../exposure/metering.ts';

const GRID = [64, 48];

const meterPipeline = perDevice((device) => fullscreenPipeline(device, code, RADIANCE_FORMAT));

/** Samples a film on a coarse grid, and reads the samples back. */
export class Meter {
  /** Of the film that it last sampled. */
  scale = 1;

  private readonly samples: GPUTexture;
  private readonly group = new CachedGroup();

  constructor(private readonly memory: GpuMemory) {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    this.samples = memory.texture({ label: 'meter', size: GRID, format: RADIANCE_FORMAT, usage });
  }

  encode(encoder: GPUCommandEncoder, { radiance, scale }: Film): void {
    const { device } = this.memory;
    const pipeline = meterPipeline(device);
    const group = this.group.get([radiance], () => createGroup(device, pipeline.getBindGroupLayout(0), [radiance]));
    drawFullscreen(encoder, this.samples.createView(), pipeline, group);
    this.scale = scale;
  }

  /** Of the last frame that was submitted. */
  async read(): Promise<Reading> {
    const { scale } = this;
    const { device } = this.memory;
    const bytes = await checked(device, () => readTexture(device, this.samples, 8));
    const texels = Float32Array.from(new Uint16Array(bytes), fromHalf);
    const reading: Reading = { surfaces: [], sky: [] };
    for (let at = 0; at < texels.length; at += 4) {
      // By the brightest channel, which is the one that burns out.
      const level = Math.max(texels[at], texels[at + 1], texels[at + 2]) / scale;
      // Alpha is the share of the sky that shows.
      if (level > 0) (texels[at + 3] > 0.5 ? reading.sky : reading.surfaces).push(level);
    }
    return reading;
  }
}
