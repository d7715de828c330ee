import { LazyModule } from '../../core/lazy-module.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import type { Scene } from '../../scene/scene.ts';
import type { Renderer, RendererHost, RenderTarget, TargetReader } from '../backend.ts';
import type { Features } from '../features.ts';
import type { LevelFormat } from '../materials/texture.ts';
import type { CostScale } from '../pacing/timed-gpu.ts';
import { checked } from './device/errors.ts';
import { bytesOf, GpuMemory, GrowingBuffer } from './device/memory.ts';
import { GpuTimer } from './device/timer.ts';
import { Batches } from '../raster/scene/batches.ts';
import { InstanceTable } from '../raster/scene/instance-table.ts';
import { RasterScene } from '../raster/scene/raster-scene.ts';
import type { GpuResources } from './gpu-scene/batches.ts';
import { MapGroup } from './gpu-scene/map-group.ts';
import { buffersOf, posing, primitivePool } from './gpu-scene/primitives.ts';
import type { GpuScene } from './gpu-scene/gpu-scene.ts';
import { completeBatch } from './lazy-materials.ts';
import { TEXTURES } from './lazy-textures.ts';
import { DrawList } from './passes/draw-list.ts';
import { Lights } from './passes/lights.ts';
import { PassList } from './passes/pass-list.ts';
import { SkyLight } from './passes/sky.ts';
import { canvasSurface, textureSurface } from './surfaces.ts';
import { WebGpuTarget, type TargetHost } from './target.ts';

const BLOCK_FORMATS = { astc: 'astc-4x4-unorm', bc: 'bc7-rgba-unorm', etc2: 'etc2-rgba8unorm' } as const;

const reading = new LazyModule(() => import('./read-target.ts'));

/** The WebGPU back end: one world on one device, and the state that all its render targets share. */
export class WebGpuRenderer implements Renderer, TargetHost {
  readonly kind = 'webgpu';
  readonly scene: Scene;
  readonly queue: GPUQueue;
  readonly lost: Promise<unknown>;
  readonly memory: GpuMemory;
  readonly timer: GpuTimer<CostScale>;
  readonly gpuScene: GpuScene;
  readonly drawList: DrawList;
  readonly lights: Lights;
  readonly sky: SkyLight;
  readonly canvas: WebGpuTarget;
  readonly targets = new Set<RenderTarget>();

  #revision = 0;
  #submitted = false;
  #finished: Promise<unknown> = Promise.resolve();

  constructor(
    readonly device: GPUDevice,
    readonly host: RendererHost,
  ) {
    const surface = canvasSurface(device, host.webGpuCanvas?.() ?? host.canvas);
    const scene = (this.scene = host.scene);
    const memory = (this.memory = scene.system(PassList).memory = new GpuMemory(device));
    this.queue = device.queue;
    this.lost = device.lost;
    this.timer = new GpuTimer(memory);
    const { lazyParts } = host;
    this.gpuScene = new RasterScene<GpuResources>(
      new InstanceTable(new GrowingBuffer(memory, 'instances', GPUBufferUsage.STORAGE)),
      new Batches<GpuResources>(device, primitivePool(device), MapGroup),
      scene.world,
      lazyParts,
      TEXTURES,
      (batch) => completeBatch(batch, lazyParts, device),
      host.without,
    );
    this.drawList = new DrawList(memory, this.gpuScene);
    this.lights = new Lights(host, memory, this.gpuScene, this.drawList);
    this.sky = new SkyLight(memory);
    this.canvas = new WebGpuTarget(this, surface);
  }

  get blockFormats(): LevelFormat[] {
    return Object.entries(BLOCK_FORMATS).flatMap(([kind, format]) =>
      this.device.features.has(`texture-compression-${kind}`) ? format : [],
    );
  }

  get gpuTime(): Record<string, number> {
    return this.timer.milliseconds;
  }

  get triangles(): number {
    return this.drawList.triangles;
  }

  get costScales(): Record<string, CostScale> {
    return this.timer.tags;
  }

  get gpuBytes(): number {
    const held = [...this.gpuScene.batches.byKey.values()].flatMap(({ buffers, maps, extended }) => [
      ...buffersOf(buffers),
      maps.transforms,
      ...maps.textures,
      ...(extended?.textures ?? []),
    ]);
    let { bytes } = this.memory;
    for (const resource of new Set(held)) bytes += bytesOf(resource);
    for (const { sharedBytes = 0 } of this.canvas.views[0].instances.values()) bytes += sharedBytes;
    for (const pass of this.scene.system(PassList).passes) bytes += pass.sharedBytes?.() ?? 0;
    return bytes;
  }

  createTarget(): WebGpuTarget {
    return new WebGpuTarget(this, textureSurface(this.memory));
  }

  sync(eye: Vec3Like): number {
    const { gpuScene } = this;
    gpuScene.update(eye);
    posing.update?.(this.device);
    if (this.lights.takeArrival() || gpuScene.changed) this.#revision++;
    gpuScene.changed = false;
    return this.#revision;
  }

  tidy(): void {
    this.gpuScene.dropRemoved();
  }

  submit(encoder: GPUCommandEncoder): void {
    this.timer.submit(this.device, encoder);
    this.#submitted = true;
  }

  checked<T>(work: () => T | Promise<T>): Promise<T> {
    return checked(this.device, work);
  }

  uses(): Features {
    const uses: Features = { panorama: this.sky.panorama !== null };
    for (const { feature } of this.canvas.passes) if (feature) uses[feature] = true;
    return uses;
  }

  async reader(target: RenderTarget): Promise<TargetReader> {
    return (await reading.load()).readerOf(target);
  }

  settled(): Promise<unknown> {
    // It rejects when the device is lost, which is dealt with elsewhere.
    if (this.#submitted) this.#finished = this.queue.onSubmittedWorkDone().catch(() => undefined);
    this.#submitted = false;
    return Promise.all([this.#finished, this.timer.reading, ...this.canvas.instances.map(({ settled }) => settled)]);
  }

  dispose(): void {
    const passList = this.scene.system(PassList);
    passList.memory = null;
    passList.detaching.emit();
    for (const target of this.targets) target.dispose();
    this.gpuScene.dispose();
    this.timer.dispose();
    this.memory.freeAll();
  }
}
