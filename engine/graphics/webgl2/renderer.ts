import { LazyModule } from '../../core/lazy-module.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import type { Renderer, RendererHost, RenderTarget, TargetReader } from '../backend.ts';
import type { Features } from '../features.ts';
import type { LevelFormat } from '../materials/texture.ts';
import { Batches } from '../raster/scene/batches.ts';
import { InstanceTable } from '../raster/scene/instance-table.ts';
import { RasterScene } from '../raster/scene/raster-scene.ts';
import { CanvasOutput } from './canvas.ts';
import type { Device } from './device/device.ts';
import { bytesOf, Memory, RecordTexture } from './device/resources.ts';
import { Lights } from './lights/lights.ts';
import { DrawList } from './scene/draw-list.ts';
import { completeBatch, NoMaps, TEXTURES } from './scene/lazy-materials.ts';
import { meshPool } from './scene/meshes.ts';
import type { GlResources, GlScene } from './scene/types.ts';
import { GlTarget, type TargetHost } from './target.ts';

const BLOCK_FORMATS = {
  WEBGL_compressed_texture_astc: 'astc-4x4-unorm',
  EXT_texture_compression_bptc: 'bc7-rgba-unorm',
  WEBGL_compressed_texture_etc: 'etc2-rgba8unorm',
} as const;

const reading = new LazyModule(() => import('./read-target.ts'));

/** The WebGL2 back end: a forward renderer of one world. */
export class WebGl2Renderer implements Renderer, TargetHost {
  readonly kind = 'webgl2';
  readonly gpuTime = {};
  readonly costScales = {};
  readonly queue: Device;
  readonly lost: Promise<unknown>;
  readonly blockFormats: LevelFormat[];
  readonly memory = new Memory();
  readonly scene: GlScene;
  readonly drawList: DrawList;
  readonly lights: Lights;
  readonly targets = new Set<RenderTarget>();
  readonly canvas: GlTarget;
  submitted = false;

  readonly #output: CanvasOutput;
  #revision = 0;
  #finished: Promise<unknown> = Promise.resolve();

  constructor(
    readonly device: Device,
    readonly host: RendererHost,
    private readonly onLost: (message: string) => void,
  ) {
    const { memory } = this;
    const { gl } = (this.queue = device);
    this.lost = device.lost;
    // Asking for an extension also turns it on.
    this.blockFormats = Object.entries(BLOCK_FORMATS).flatMap(([name, format]) =>
      gl.getExtension(name) ? format : [],
    );
    const scene = (this.scene = new RasterScene<GlResources>(
      new InstanceTable(memory.own(new RecordTexture(gl))),
      new Batches<GlResources>(device, device.shared(meshPool), NoMaps),
      host.scene.world,
      host.lazyParts,
      TEXTURES,
      (batch) => completeBatch(batch, host.lazyParts, device),
      host.without,
    ));
    this.drawList = new DrawList(device, memory, scene);
    this.lights = new Lights(host, device, memory, scene, this.drawList);
    const output = (this.#output = new CanvasOutput(device, host, () => {
      this.canvas.shownWith = NaN;
      host.scene.requestFrame();
    }));
    this.canvas = new GlTarget(this, (...picture) => output.show(...picture));
    device.users.add(onLost);
  }

  get triangles(): number {
    return this.drawList.triangles;
  }

  get gpuBytes(): number {
    const held = [...this.scene.batches.byKey.values()].flatMap(({ buffers, maps, extended }) =>
      [buffers, maps, extended].flatMap((holder) => holder?.resources ?? []),
    );
    return bytesOf(new Set([this.memory, ...held]));
  }

  createTarget(): GlTarget {
    return new GlTarget(this);
  }

  sync(eye: Vec3Like): number {
    const { scene } = this;
    scene.update(eye);
    if (this.lights.takeArrival() || scene.changed) {
      this.#revision++;
      for (const { buffers } of scene.batches.byKey.values()) buffers.pose?.();
    }
    scene.changed = false;
    return this.#revision;
  }

  tidy(): void {
    this.scene.dropRemoved();
  }

  async checked<T>(work: () => T | Promise<T>): Promise<T> {
    const result = work();
    this.device.check();
    return result;
  }

  uses(): Features {
    const uses: Features = {};
    for (const { feature } of this.canvas.effects) if (feature) uses[feature] = true;
    return uses;
  }

  async reader(target: RenderTarget): Promise<TargetReader> {
    return (await reading.load()).readerOf(target);
  }

  settled(): Promise<unknown> {
    if (this.submitted) this.#finished = this.device.onSubmittedWorkDone();
    this.submitted = false;
    return this.#finished;
  }

  dispose(): void {
    const { device, memory } = this;
    for (const target of this.targets) target.dispose();
    this.scene.dispose();
    this.#output.dispose();
    memory.dispose();
    device.users.delete(this.onLost);
    device.idle();
  }
}
