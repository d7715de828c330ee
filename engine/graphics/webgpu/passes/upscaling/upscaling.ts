import { AMBIENT_VIEWS } from '../../../look.ts';
import { createGroup } from '../../device/bindings.ts';
import { drawFullscreen } from '../../device/draw-fullscreen.ts';
import { fullscreenPipeline } from '../../device/fullscreen.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { perDevice } from '../../device/per-device.ts';
import type { ColorBuffer } from '../color-buffer.ts';
import { RADIANCE_FORMAT } from '../formats.ts';
import { DEPTH, MOTION } from '../gbuffer/gbuffer.ts';
import type { Pass, PassFrame, PassInstance } from '../pass.ts';
import { COLOR } from '../resources.ts';
import code from './upscale.wgsl';

const pipelineOf = perDevice((device) => fullscreenPipeline(device, code, RADIANCE_FORMAT));
const samplerOf = perDevice((device) => device.createSampler({ minFilter: 'linear', magFilter: 'linear' }));

class Upscaling implements PassInstance {
  readonly #values: GPUBuffer;
  /** This frame's picture, and then the last one's. */
  #pictures: GPUTexture[] = [];
  #last: { jitter: readonly number[]; preExposure: number; width: number } | null = null;
  #color: ColorBuffer | undefined;

  constructor(private readonly memory: GpuMemory) {
    this.#values = memory.buffer('upscaling', 24, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
  }

  encode(frame: PassFrame): void {
    const { device } = this.memory;
    const { color, view, viewpoint } = frame;
    if (!view.drawn) return this.#rest();
    const { jitter } = view.drawn;
    const [target, kept] = this.#swap(view.viewport[2], view.viewport[3]);
    const last = this.#last;
    // The last jitter was in the pixels that were drawn then.
    const lastJitter = last?.jitter.map((shift) => (shift * viewpoint.width) / last.width) ?? jitter;
    const gain = last ? color.preExposure / last.preExposure : 0;
    device.queue.writeBuffer(this.#values, 0, Float32Array.of(...jitter, ...lastJitter, gain));
    const pipeline = pipelineOf(device);
    const inputs = [
      { buffer: this.#values },
      color.view,
      kept,
      DEPTH.read(frame),
      MOTION.read(frame),
      samplerOf(device),
    ];
    const group = createGroup(device, pipeline.getBindGroupLayout(0), inputs);
    drawFullscreen(frame.encoder, target, pipeline, group, frame.timer.pass('upscaling'));
    (this.#color = color).upscaled = target;
    this.#last = { jitter, preExposure: color.preExposure, width: viewpoint.width };
  }

  dispose(): void {
    this.#rest();
    this.memory.free(this.#values);
  }

  /** The last picture keeps its own size, so that its detail outlives a change of resolution. */
  #swap(width: number, height: number): GPUTextureView[] {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const create = (): GPUTexture =>
      this.memory.texture({ label: 'upscaled', size: [width, height], format: RADIANCE_FORMAT, usage });
    const [last = create(), spare] = this.#pictures;
    const fits = spare?.width === width && spare.height === height;
    if (!fits) this.memory.free(spare);
    this.#pictures = [fits ? spare : create(), last];
    return this.#pictures.map((texture) => texture.createView());
  }

  #rest(): void {
    this.memory.free(...this.#pictures.splice(0));
    this.#last = null;
    if (this.#color) this.#color.upscaled = undefined;
  }
}

/** Builds the picture of a view that is `drawn` smaller up to its own size, over several frames. */
export const upscalingPass: Pass = {
  stage: 'upscaling',
  reads: [COLOR, DEPTH, MOTION],
  writes: [COLOR],
  scalesWith: 'pixels',
  feature: 'postProcessing',
  when: ({ view }) => AMBIENT_VIEWS.includes(view),
  create: ({ memory }) => new Upscaling(memory),
};
