import type { GpuMemory } from '../device/memory.ts';
import { DEPTH_FORMAT, MSAA_SAMPLES, RADIANCE_FORMAT } from './frame.ts';

interface Attachment {
  readonly texture: GPUTexture;
  readonly view: GPUTextureView;
}

/** The HDR colour of one view, in `RADIANCE_FORMAT`, and the MSAA attachments that are resolved into it. */
export class ColorBuffer {
  /** What radiance is multiplied by as it is stored. */
  preExposure = 1;
  /** What the forward pass starts from, if not zero. */
  clearValue: number[] | undefined;
  /** What is tone mapped in place of `view`, while the picture is upscaled. */
  upscaled: GPUTextureView | undefined;

  /** The first holds the picture so far. There is a second only once a post-processing pass has needed one. */
  #resolved: Attachment[] = [];
  #multisampled: Attachment[] = [];

  constructor(private readonly memory: GpuMemory) {}

  get texture(): GPUTexture {
    return this.#resolved[0].texture;
  }

  get view(): GPUTextureView {
    return this.#resolved[0].view;
  }

  /** The forward pass's multisampled depth. */
  get depth(): GPUTextureView {
    return this.#multisampled[1].view;
  }

  /** For the forward pass. Unless it must pause, the samples are discarded, so a tiled GPU never writes them to memory. */
  attachments(loadOp: GPULoadOp = 'clear', storeOp: GPUStoreOp = 'discard'): GPURenderPassDescriptor {
    const [{ view }] = this.#multisampled;
    return {
      colorAttachments: [{ view, resolveTarget: this.view, clearValue: this.clearValue, loadOp, storeOp }],
      depthStencilAttachment: { view: this.depth, depthClearValue: 0, depthLoadOp: loadOp, depthStoreOp: storeOp },
    };
  }

  resize(width: number, height: number): void {
    if (this.#resolved.length && this.texture.width === width && this.texture.height === height) return;
    this.dispose();
    const size = [width, height];
    const msaa = { size, sampleCount: MSAA_SAMPLES, usage: GPUTextureUsage.RENDER_ATTACHMENT };
    this.#resolved = [this.#createResolved(size)];
    this.#multisampled = [
      this.#create({ label: 'MSAA colour', format: RADIANCE_FORMAT, ...msaa }),
      this.#create({
        label: 'MSAA depth',
        format: DEPTH_FORMAT,
        ...msaa,
        usage: msaa.usage | GPUTextureUsage.TEXTURE_BINDING,
      }),
    ];
  }

  /** For a pass that reads and writes the colour: it returns the picture so far, and the pass must then fill `view`. */
  swap(): GPUTextureView {
    this.#resolved[1] ??= this.#createResolved([this.texture.width, this.texture.height]);
    return this.#resolved.reverse()[1].view;
  }

  dispose(): void {
    for (const { texture } of [...this.#resolved, ...this.#multisampled]) this.memory.free(texture);
  }

  #createResolved(size: number[]): Attachment {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_SRC;
    return this.#create({ label: 'radiance', size, format: RADIANCE_FORMAT, usage });
  }

  #create(descriptor: GPUTextureDescriptor): Attachment {
    const texture = this.memory.texture(descriptor);
    return { texture, view: texture.createView() };
  }
}
