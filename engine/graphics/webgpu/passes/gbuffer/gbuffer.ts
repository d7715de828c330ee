// The G-buffer. A pass asks for it by listing these resources in its `reads`, so its code is fetched with that pass's.
import { clamp } from '../../../../core/scalar.ts';
import type { Viewpoint } from '../../../views/viewpoint.ts';
import { createGroup } from '../../device/bindings.ts';
import type { GpuMemory } from '../../device/memory.ts';
import type { GpuScene } from '../../gpu-scene/gpu-scene.ts';
import { Resource, type Pass, type PassFrame, type PassInstance } from '../pass.ts';
import { DRAWS } from '../resources.ts';
import { Attachments } from './attachments.ts';
import { MotionHistory } from './motion-history.ts';
import { GBUFFER_FORMATS, gBufferPipelines, LAST_POSITIONS, motionLayout, skyMotionPipeline } from './pipelines.ts';
import { PoseHistory } from './pose-history.ts';

const resource = (name: string): Resource<GPUTextureView> => new Resource(name, () => gBufferPass);

/** The first word of an `rg32uint` texel: the bits of its depth along the camera's axis in metres, or 0 for the sky. */
export const DEPTH = resource('the depth');
/** The second word of that texel: its normal, without any normal map. `gBufferAt` of gbuffer.wgsl unpacks both. */
export const NORMALS = resource('the normals');
/**
 * `rgba16float`: motion vectors. A texel's `uv` less its x and y is where its surface was in the view's last frame, and
 * its z is the share by which that was deeper.
 */
export const MOTION = resource('the motion vectors');

/** What reads the G-buffer varies slowly over the picture, so a larger one has it smaller, down to half its size. */
const MOST_TEXELS = 960 * 540;

export function gBufferSize({ width, height }: Viewpoint): number[] {
  const scale = clamp(Math.sqrt(MOST_TEXELS / (width * height)), 0.5, 1);
  return [width, height].map((side) => Math.ceil(side * scale));
}

/** Draws what is opaque once more, with no MSAA. */
class GBuffer implements PassInstance {
  readonly #attachments: Attachments;
  readonly #history: MotionHistory;
  readonly #poses: PoseHistory;
  /** In the first frame after a move nothing has changed, but the motion vectors must go back to zero. */
  #hasMotion = false;

  constructor(
    private readonly memory: GpuMemory,
    gpuScene: GpuScene,
  ) {
    this.#attachments = new Attachments(memory, 'G-buffer', GBUFFER_FORMATS);
    this.#history = new MotionHistory(memory, gpuScene);
    this.#poses = new PoseHistory(memory);
  }

  encode(frame: PassFrame): void {
    const isNew = this.#attachments.fit(gBufferSize(frame.viewpoint));
    if (isNew || frame.changed || frame.view.drawn || this.#hasMotion) this.#draw(frame);
    const [depthAndNormals, motion] = this.#attachments.views;
    DEPTH.write(frame, depthAndNormals);
    NORMALS.write(frame, depthAndNormals);
    MOTION.write(frame, motion);
  }

  dispose(): void {
    for (const part of [this.#attachments, this.#history, this.#poses]) part.dispose();
  }

  #draw(frame: PassFrame): void {
    const { device } = this.memory;
    const poses = this.#poses;
    const { list, opaque } = DRAWS.read(frame);
    const pass = frame.encoder.beginRenderPass({ ...frame.timer.pass('surfaces'), ...this.#attachments.descriptor });
    const motion = createGroup(device, motionLayout(device), [{ buffer: this.#history.advance(frame.viewpoint) }]);
    const known = new Map<string, GPURenderPipeline[]>();
    pass.setBindGroup(0, frame.group);
    pass.setBindGroup(2, motion);
    list.encode(pass, opaque, (batch) => {
      const { buffers, styleKey } = batch;
      pass.setVertexBuffer(LAST_POSITIONS, poses.lastOf(buffers.positions));
      const pipelines = known.get(styleKey) ?? gBufferPipelines(device, batch);
      known.set(styleKey, pipelines);
      return pipelines;
    });
    pass.setPipeline(skyMotionPipeline(device));
    pass.setBindGroup(1, motion);
    pass.draw(3);
    pass.end();
    this.#hasMotion = this.#history.moved || (frame.changed && !poses.isEmpty);
    poses.remember(frame.encoder, opaque);
  }
}

const gBufferPass: Pass = {
  stage: 'geometry',
  reads: [DRAWS],
  writes: [DEPTH, NORMALS, MOTION],
  scalesWith: 'pixels',
  create: ({ memory, gpuScene }) => new GBuffer(memory, gpuScene),
};
