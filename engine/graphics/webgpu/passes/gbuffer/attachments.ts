import { throwawayUsage, type GpuMemory } from '../../device/memory.ts';
import { DEPTH_FORMAT } from '../formats.ts';

/** Textures that a pass draws surfaces into with no MSAA, and its depth buffer. */
export class Attachments {
  /** In the order of their formats. */
  views: GPUTextureView[] = [];

  #textures: GPUTexture[] = [];
  #depth!: GPUTextureView;

  constructor(
    private readonly memory: GpuMemory,
    private readonly label: string,
    private readonly formats: readonly GPUTextureFormat[],
  ) {}

  /** Returns whether they are new. */
  fit(size: number[]): boolean {
    const { memory, label } = this;
    const [first] = this.#textures;
    if (first?.width === size[0] && first.height === size[1]) return false;
    this.dispose();
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    this.#textures = ([DEPTH_FORMAT, ...this.formats] as const).map((format, i) =>
      memory.texture({ label, size, format, usage: i ? usage : throwawayUsage() }),
    );
    [this.#depth, ...this.views] = this.#textures.map((texture) => texture.createView());
    return true;
  }

  get descriptor(): GPURenderPassDescriptor {
    return {
      colorAttachments: this.views.map((view) => ({ view, loadOp: 'clear', storeOp: 'store' })),
      depthStencilAttachment: { view: this.#depth, depthClearValue: 0, depthLoadOp: 'clear', depthStoreOp: 'discard' },
    };
  }

  dispose(): void {
    this.memory.free(...this.#textures.splice(0));
  }
}
