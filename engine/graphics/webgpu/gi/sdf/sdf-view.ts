import * as vec3 from '../../../../core/vec3.ts';
import { createGroup, createLayout } from '../../device/bindings.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { perDevice, perDeviceAndKey, shaderModule } from '../../device/per-device.ts';
import { structLayout } from '../../../raster/struct-layout.ts';
import { GpuTimer } from '../../device/timer.ts';
import { RADIANCE_FORMAT } from '../../passes/formats.ts';
import type { PassFrame, PassInstance } from '../../passes/pass.ts';
import type { World } from '../../../../world/world.ts';
import { automaticSpacing } from '../../../probes/clipmap.ts';
import type { GiSettings } from '../../../probes/settings.ts';
import { sdfSceneLayout, sdfScenes, type SdfScene } from './sdf-scene.ts';
import code from './view.wgsl';

const VIEW = structLayout<'eye' | 'finestVoxel'>(code, 'SdfView');

const viewLayout = perDevice((device) => createLayout(device, [{ buffer: {} }, { buffer: {} }]));

const pipelineOf = perDeviceAndKey((device, constants: string) => {
  const module = shaderModule(device, code);
  return device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [viewLayout(device), sdfSceneLayout(device)] }),
    vertex: { module },
    fragment: {
      module,
      targets: [{ format: RADIANCE_FORMAT }],
      constants: JSON.parse(constants) as Record<string, number>,
    },
  });
});

export interface SdfViewHost {
  readonly world: World;
  /** The settings of its `<probe-gi>`, or the defaults. */
  settings(): GiSettings;
  /** The camera's position in world space. */
  eye(): vec3.Vec3;
  /** Whether its `<probe-gi>` holds the same bricks and cards, and so counts their memory. */
  isTraced(): boolean;
  warn(message: string): void;
}

/** Shows the bricks or the cards that `tracer="sdf"` traces, and builds them if nothing else has. */
export class SdfView implements PassInstance {
  private readonly scene: SdfScene;
  private readonly uniforms: GPUBuffer;
  private group: GPUBindGroup | undefined;
  private readonly timer: GpuTimer;
  private readonly stopListening: () => void;
  private drawn: [GiSettings | null, revision: number] = [null, 0];
  private disposed = false;

  constructor(
    private readonly host: SdfViewHost,
    private readonly memory: GpuMemory,
    private readonly showsCards: boolean,
  ) {
    const { device } = memory;
    this.scene = sdfScenes(device).acquire(host.world);
    this.timer = new GpuTimer(memory);
    this.stopListening = this.scene.warned.listen(host.warn);
    this.uniforms = memory.buffer('SDF view', 4 * VIEW.length, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
  }

  get stale(): boolean {
    return this.scene.busy || this.drawn[0] !== this.host.settings() || this.drawn[1] !== this.scene.revision;
  }

  get sharedBytes(): number {
    return this.host.isTraced() ? 0 : this.scene.bytes;
  }

  /** Builds all that is due, so that a script gets the whole picture. */
  async prepared(): Promise<void> {
    const { scene } = this;
    const { device } = this.memory;
    // What keeps moving could keep it busy for ever.
    let moving = false;
    const stopWatching = this.host.world.changed.listen(() => (moving = true));
    do {
      const encoder = device.createCommandEncoder();
      this.build(encoder, this.timer, this.host.eye());
      this.timer.submit(device, encoder);
      await Promise.all([scene.settled(), device.queue.onSubmittedWorkDone().catch(() => undefined)]);
    } while (!this.disposed && scene.busy && !(moving && scene.usable));
    stopWatching();
  }

  encode({ encoder, timer, color, origin, viewpoint, uniformBuffer }: PassFrame): void {
    const { scene } = this;
    const { device } = this.memory;
    const eye = vec3.addScaled([0, 0, 0], origin, viewpoint.eye, 1);
    this.build(encoder, timer, eye);
    this.drawn = [this.host.settings(), scene.revision];

    const values = new Float32Array(VIEW.length);
    values.set(vec3.subtract([0, 0, 0], eye, scene.origin), VIEW.eye);
    values[VIEW.finestVoxel] = scene.voxel;
    device.queue.writeBuffer(this.uniforms, 0, values);
    const pass = encoder.beginRenderPass({
      ...timer.pass('fieldView'),
      colorAttachments: [{ view: color.view, loadOp: 'clear', storeOp: 'store' }],
    });
    const constants = { ...scene.cards.constants, SHOWS_CARDS: Number(this.showsCards) };
    pass.setPipeline(pipelineOf(device, JSON.stringify(constants)));
    this.group ??= createGroup(device, viewLayout(device), [{ buffer: uniformBuffer }, { buffer: this.uniforms }]);
    pass.setBindGroup(0, this.group);
    pass.setBindGroup(1, scene.group);
    pass.draw(3);
    pass.end();
  }

  dispose(): void {
    this.disposed = true;
    this.stopListening();
    this.timer.dispose();
    this.memory.free(this.uniforms);
    sdfScenes(this.memory.device).release(this.host.world);
  }

  private build(encoder: GPUCommandEncoder, timer: GpuTimer, eye: vec3.Vec3): void {
    const { scene, host } = this;
    const { spacing, cardCapture } = host.settings();
    const bounds = scene.spacing ? scene.bounds : host.world.visibleBounds();
    scene.cards.capture = cardCapture;
    scene.update({ encoder, timer, eye, spacing: spacing ?? automaticSpacing(bounds, scene.spacing) });
  }
}
