// The G-buffer. A pass asks for it by listing these resources in its `reads`, so its code is fetched with that pass's.
import { createGroup } from '../../device/bindings.ts';
import type { GpuMemory } from '../../device/memory.ts';
import type { GpuScene } from '../../gpu-scene/gpu-scene.ts';
import { DEPTH_FORMAT } from '../frame.ts';
import { Resource, type Pass, type PassFrame, type PassInstance } from '../pass.ts';
import { DRAWS } from '../resources.ts';
import { MotionHistory } from './motion-history.ts';
import { GBUFFER_FORMATS, gBufferPipelines, motionLayout, skyMotionPipeline } from './pipelines.ts';

const resource = (name: string): Resource<GPUTextureView> => new Resource(name, () => gBufferPass);

/** The first word of an `rg32uint` texel: the bits of its depth along the camera's axis in metres, or 0 for the sky. */
export const DEPTH = resource('the depth');
/** The second word of that texel: its normal, without any normal map. `gBufferAt` of gbuffer.wgsl unpacks both. */
export const NORMALS = resource('the normals');
/** `r8unorm`: the material's perceptual roughness, with its map. */
export const ROUGHNESS = resource('the roughness');
/** `rg16float`: motion vectors. A pixel's `uv` less this is where its surface was in the view's last frame. */
export const MOTION = resource('the motion vectors');

/** Draws what is opaque once more, with no MSAA. */
class GBuffer implements PassInstance {
  /** The attachments in the order of `GBUFFER_FORMATS`, and then the depth buffer. */
  #textures: GPUTexture[] = [];
  #views: GPUTextureView[] = [];
  /** Roughness and motion are drawn, and the history kept, only while a pass reads one of them. */
  #history: MotionHistory | null = null;

  constructor(
    private readonly memory: GpuMemory,
    private readonly gpuScene: GpuScene,
  ) {}

  encode(frame: PassFrame): void {
    const isNew = this.#fit(frame);
    // In the first frame after a move nothing has changed, but the motion vectors must go back to zero.
    if (isNew || frame.changed || this.#history?.moved) this.#draw(frame);
    const [depthAndNormals, roughness, motion] = this.#views;
    DEPTH.write(frame, depthAndNormals);
    NORMALS.write(frame, depthAndNormals);
    if (!this.#history) return;
    ROUGHNESS.write(frame, roughness);
    MOTION.write(frame, motion);
  }

  dispose(): void {
    this.memory.free(...this.#textures);
    this.#history?.dispose();
  }

  /** Makes the textures that this frame needs. Returns whether they are new. */
  #fit({ viewpoint: { width, height }, passes }: PassFrame): boolean {
    const { memory } = this;
    const textures = this.#textures;
    const isFull = ROUGHNESS.isReadBy(passes) || MOTION.isReadBy(passes);
    if (textures[0]?.width === width && textures[0].height === height && isFull === Boolean(this.#history))
      return false;
    if (!isFull) this.#history?.dispose();
    this.#history = isFull ? (this.#history ?? new MotionHistory(memory, this.gpuScene)) : null;
    memory.free(...textures);
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const formats = [...GBUFFER_FORMATS.slice(0, isFull ? undefined : 1), DEPTH_FORMAT] as const;
    this.#textures = formats.map((format) =>
      memory.texture({ label: 'G-buffer', size: [width, height], format, usage }),
    );
    this.#views = this.#textures.map((texture) => texture.createView());
    return true;
  }

  #draw(frame: PassFrame): void {
    const history = this.#history;
    const views = this.#views;
    const { device } = this.memory;
    const { list, opaque } = DRAWS.read(frame);
    const pass = frame.encoder.beginRenderPass({
      ...frame.timer.pass('surfaces'),
      colorAttachments: views.slice(0, -1).map((view) => ({ view, loadOp: 'clear', storeOp: 'store' })),
      depthStencilAttachment: {
        view: views[views.length - 1],
        depthClearValue: 0,
        depthLoadOp: 'clear',
        depthStoreOp: 'discard',
      },
    });
    pass.setBindGroup(0, frame.group);
    const motion = history && createGroup(device, motionLayout(device), [{ buffer: history.advance(frame.viewpoint) }]);
    if (motion) pass.setBindGroup(2, motion);
    list.encode(pass, opaque, gBufferPipelines(device, history !== null));
    if (motion) {
      pass.setPipeline(skyMotionPipeline(device));
      pass.setBindGroup(1, motion);
      pass.draw(3);
    }
    pass.end();
  }
}

const gBufferPass: Pass = {
  stage: 'geometry',
  reads: [DRAWS],
  writes: [DEPTH, NORMALS, ROUGHNESS, MOTION],
  scalesWith: 'pixels',
  create: ({ memory, gpuScene }) => new GBuffer(memory, gpuScene),
};
