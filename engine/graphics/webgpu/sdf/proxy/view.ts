import { CachedGroup } from '../../device/bindings.ts';
import { fullscreenPipeline } from '../../device/fullscreen.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { perDevice } from '../../device/per-device.ts';
import { structLayout } from '../../device/struct-layout.ts';
import type { ExtraView, ViewFrame } from '../../passes/extra-view.ts';
import { RADIANCE_FORMAT } from '../../passes/frame.ts';
import { QUERY_MODULE } from '../field.ts';
import type { CreateView } from '../../extra-views.ts';
import type { Scene } from '../../../../scene/scene.ts';
import { sharedProxy, type SceneProxy } from './scene-proxy.ts';
import code from './view.wgsl';

const VIEW = structLayout<'eye' | 'forward' | 'right' | 'up'>(code, 'SdfView');

const pipelineOf = perDevice((device) => fullscreenPipeline(device, QUERY_MODULE + code, RADIANCE_FORMAT));

/** Shows the field of the scene's tags, or one with the default settings where it has none. */
class SdfView implements ExtraView {
  stale = true;

  private readonly proxy: SceneProxy;
  private readonly uniforms: GPUBuffer;
  private readonly groups = [new CachedGroup(), new CachedGroup()];
  private readonly stops: (() => void)[];

  constructor(
    private readonly scene: Scene,
    private readonly memory: GpuMemory,
  ) {
    this.uniforms = memory.buffer('sdf view', VIEW.length * 4, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
    this.proxy = sharedProxy(scene);
    const redraw = (): void => {
      this.stale = true;
      scene.requestFrame();
    };
    this.stops = [this.proxy.rebuilt.listen(redraw), this.proxy.reported.listen(redraw)];
    this.proxy.claim(this);
  }

  async prepared(): Promise<void> {
    // A build waits for what is loading, and a model that is loading waits for this.
    if (!this.proxy.built && !this.scene.loading.gathering) await this.proxy.sampleAt([0, 0, 0]).catch(() => undefined);
  }

  draw({ encoder, timer, target, origin, viewpoint }: ViewFrame): void {
    this.stale = false;
    const { device } = this.memory;
    const { gridParams, bindGroupEntries } = this.proxy;
    const pass = encoder.beginRenderPass({
      ...timer.pass('sdf'),
      colorAttachments: [{ view: target, loadOp: 'clear', storeOp: 'store', clearValue: [0.02, 0.03, 0.05, 1] }],
    });
    if (gridParams && bindGroupEntries && this.proxy.device === device) {
      const values = new Float32Array(VIEW.length);
      const { eye, forward, right, up, tanX, tanY } = viewpoint;
      for (let axis = 0; axis < 3; axis++) {
        values[VIEW.eye + axis] = origin[axis] - gridParams.origin[axis] + eye[axis];
        values[VIEW.forward + axis] = forward[axis];
        values[VIEW.right + axis] = right[axis] * tanX;
        values[VIEW.up + axis] = up[axis] * tanY;
      }
      device.queue.writeBuffer(this.uniforms, 0, values);
      const pipeline = pipelineOf(device);
      pass.setPipeline(pipeline);
      [[{ binding: 0, resource: { buffer: this.uniforms } }], bindGroupEntries].forEach((entries, index) => {
        const create = (): GPUBindGroup =>
          device.createBindGroup({ layout: pipeline.getBindGroupLayout(index), entries });
        pass.setBindGroup(index, this.groups[index].get([bindGroupEntries], create));
      });
      pass.draw(3);
    }
    pass.end();
  }

  dispose(): void {
    this.stops.forEach((stop) => stop());
    this.proxy.release(this);
    this.memory.free(this.uniforms);
  }
}

export const createSdfView: CreateView = (scene, memory) => new SdfView(scene, memory);
