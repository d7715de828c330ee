import { CachedGroup } from '../../device/bindings.ts';
import { fullscreenPipeline } from '../../device/fullscreen.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { perDevice } from '../../device/per-device.ts';
import { RADIANCE_FORMAT } from '../../passes/formats.ts';
import type { Pass, PassFrame, PassInstance } from '../../passes/pass.ts';
import { COLOR } from '../../passes/resources.ts';
import { QUERY_MODULE } from '../distance-field.ts';
import type { Scene } from '../../../../scene/scene.ts';
import { sharedProxy, type SceneProxy } from './scene-proxy.ts';
import code from './view.wgsl';

const pipelineOf = perDevice((device) => fullscreenPipeline(device, QUERY_MODULE + code, RADIANCE_FORMAT));

/** Shows the distance field of the scene's tags, or one with the default settings where it has none. */
class SdfView implements PassInstance {
  stale = true;

  private readonly proxy: SceneProxy;
  private readonly uniforms: GPUBuffer;
  private readonly groups = [new CachedGroup(), new CachedGroup()];
  private readonly stops: (() => void)[];

  constructor(
    private readonly scene: Scene,
    private readonly memory: GpuMemory,
  ) {
    this.uniforms = memory.buffer('sdf view', 16, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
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

  encode({ encoder, timer, color, origin, viewpoint, uniformBuffer }: PassFrame): void {
    this.stale = false;
    const { device } = this.memory;
    const { gridParams, bindGroupEntries } = this.proxy;
    const pass = encoder.beginRenderPass({
      ...timer.pass('sdf'),
      colorAttachments: [{ view: color.view, loadOp: 'clear', storeOp: 'store', clearValue: [0.02, 0.03, 0.05, 1] }],
    });
    if (gridParams && bindGroupEntries && this.proxy.device === device) {
      const eye = Float32Array.from(viewpoint.eye, (value, axis) => origin[axis] - gridParams.origin[axis] + value);
      device.queue.writeBuffer(this.uniforms, 0, eye);
      const own = [uniformBuffer, this.uniforms].map((buffer, binding) => ({ binding, resource: { buffer } }));
      const pipeline = pipelineOf(device);
      pass.setPipeline(pipeline);
      [own, bindGroupEntries].forEach((entries, index) => {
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

export const sdfViewPass: Pass = {
  stage: 'shading',
  reads: [],
  writes: [COLOR],
  scalesWith: 'pixels',
  feature: 'view',
  create: ({ scene, memory }) => new SdfView(scene, memory),
};
