import { throwawayUsage, type GpuMemory } from '../device/memory.ts';
import { DEPTH_FORMAT, MSAA_SAMPLES, RADIANCE_FORMAT } from './formats.ts';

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
  /** `load` while the depth buffer holds this frame's occluders, so that nothing behind them is shaded. */
  depthLoadOp: GPULoadOp | undefined;
  /** What is tone mapped in place of `view`, while the picture is upscaled. */
  upscaled: GPUTextureView | undefined;

  /** The first holds the picture so far. There is a second only once a post-processing pass has needed one. */
  #resolved: Attachment[] = [];
  #multisampled: Attachment[] = [];
  #kept = 0;

  constructor(private readonly memory: GpuMemory) {}

  get texture(): GPUTexture {
    return this.#resolved[0].texture;
  }

  get view(): GPUTextureView {
    return this.#resolved[0].view;
  }

  /** The forward pass's multisampled depth. */
  get depth(): GPUTextureView {
    return this.#multisampled[0].view;
  }

  /** For the forward pass. Unless it must pause, the samples are discarded, so a tiled GPU never writes them to memory. */
  attachments(loadOp: GPULoadOp = 'clear', storeOp: GPUStoreOp = 'discard'): GPURenderPassDescriptor {
    const [, { view }] = this.#multisampled;
    return {
      colorAttachments: [{ view, resolveTarget: this.view, clearValue: this.clearValue, loadOp, storeOp }],
      depthStencilAttachment: {
        view: this.depth,
        depthClearValue: 0,
        depthLoadOp: this.depthLoadOp ?? loadOp,
        depthStoreOp: storeOp,
      },
    };
  }

  /** `kept` is how many of the MSAA depth and colour, in that order, some pass stores. Those then stay in memory. */
  resize(width: number, height: number, kept: number): void {
    this.depthLoadOp = undefined;
    if (this.#resolved.length && this.texture.width === width && this.texture.height === height && kept <= this.#kept)
      return;
    this.dispose();
    this.#kept = Math.max(kept, this.#kept);
    const size = [width, height];
    this.#resolved = [this.#createResolved(size)];
    this.#multisampled = ([DEPTH_FORMAT, RADIANCE_FORMAT] as const).map((format, i) => {
      const usage =
        i < this.#kept ? GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING : throwawayUsage();
      return this.#create({ label: 'MSAA', format, size, sampleCount: MSAA_SAMPLES, usage });
    });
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
