import { CachedGroup, createGroup } from '../device/bindings.ts';
import { drawFullscreen, fullscreenPipeline } from '../device/fullscreen.ts';
import type { GpuMemory } from '../device/memory.ts';
import { perDeviceAndKey } from '../device/per-device.ts';
import type { Exposure } from '../../exposure/exposure.ts';
import { DEPTH_FORMAT, RADIANCE_FORMAT, SAMPLE_COUNT } from './frame.ts';
import { LIGHT_VIEWS, TONE_MAPPINGS, type Look } from '../../look.ts';
import code from './tone-mapping.wgsl';

export interface Capture {
  width: number;
  height: number;
  /** Linear RGBA, top row first. */
  data: Float32Array;
}

const RAW_CURVE = TONE_MAPPINGS.length;

const toneMapPipeline = perDeviceAndKey((device, key: `${GPUTextureFormat} ${number}`) => {
  const [format, curve] = key.split(' ');
  return fullscreenPipeline(device, code, format as GPUTextureFormat, { CURVE: Number(curve) });
});

/** The textures that a frame is drawn into, and the ways out of them: to a canvas, or back to a script. */
export class Film {
  /** The radiance is first. */
  textures: GPUTexture[] = [];
  /** What radiance was multiplied by as it was stored. */
  scale = 1;

  private views: GPUTextureView[] = [];
  private readonly gains: GPUBuffer;
  private readonly group = new CachedGroup();

  /** `frame` holds the `Frame` that it is drawn with. */
  constructor(
    private readonly memory: GpuMemory,
    private readonly frame: GPUBuffer,
  ) {
    this.gains = memory.buffer('gains', 8, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
  }

  resize(width: number, height: number): void {
    if (this.textures[0]?.width === width && this.textures[0].height === height) return;
    const { RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_SRC } = GPUTextureUsage;
    const size = [width, height];
    const multisampled = { size, sampleCount: SAMPLE_COUNT, usage: RENDER_ATTACHMENT };
    this.memory.free(...this.textures);
    this.textures = [
      this.memory.texture({
        label: 'radiance',
        size,
        format: RADIANCE_FORMAT,
        usage: RENDER_ATTACHMENT | TEXTURE_BINDING | COPY_SRC,
      }),
      this.memory.texture({ label: 'samples', format: RADIANCE_FORMAT, ...multisampled }),
      this.memory.texture({ label: 'depth', format: DEPTH_FORMAT, ...multisampled }),
    ];
    this.views = this.textures.map((texture) => texture.createView());
  }

  get radiance(): GPUTextureView {
    return this.views[0];
  }

  /** The samples are discarded, so a tiled GPU never writes them to memory. */
  get attachments(): GPURenderPassDescriptor {
    const [resolveTarget, view, depth] = this.views;
    return {
      colorAttachments: [{ view, resolveTarget, loadOp: 'clear', storeOp: 'discard' }],
      depthStencilAttachment: { view: depth, depthClearValue: 0, depthLoadOp: 'clear', depthStoreOp: 'discard' },
    };
  }

  /** Exposes and tone maps the frame into `target`. */
  develop(
    encoder: GPUCommandEncoder,
    target: GPUTexture,
    look: Look,
    exposure: Exposure,
    pass?: Partial<GPURenderPassDescriptor>,
  ): void {
    const { device } = this.memory;
    const isLight = LIGHT_VIEWS.includes(look.view);
    const curve = look.view === 'normals' ? RAW_CURVE : TONE_MAPPINGS.indexOf(isLight ? look.toneMapping : 'none');
    const pipeline = toneMapPipeline(device, `${target.format} ${curve}`);
    const { radiance } = this;
    const group = this.group.get([pipeline, radiance], () =>
      createGroup(device, pipeline.getBindGroupLayout(0), [{ buffer: this.frame }, { buffer: this.gains }, radiance]),
    );
    // The default sky is in no unit, so a meter that closes down for real lamps must not turn it black.
    const lifts = exposure.metered && !look.sky && look.skyIntensity > 0;
    const lift = lifts ? Math.min(1, 1 / look.skyIntensity) - exposure.value : 0;
    device.queue.writeBuffer(this.gains, 0, Float32Array.from(isLight ? [exposure.value / this.scale, lift] : [1, 0]));
    drawFullscreen(encoder, target.createView(), pipeline, group, pass);
  }
}
