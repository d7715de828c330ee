import type { Box } from '../../../../core/box.ts';
import { SharedPool } from '../../../../core/shared-pool.ts';
import { Signal } from '../../../../core/signal.ts';
import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3 } from '../../../../core/vec3.ts';
import { CachedGroup } from '../../device/bindings.ts';
import { GpuMemory } from '../../device/memory.ts';
import { perDevice } from '../../device/per-device.ts';
import { ORIGIN_REACH } from '../../../raster/scene/origin.ts';
import { BrickClipmap } from '../../sdf/bricks/brick-clipmap.ts';
import { BRICK_BINDINGS } from '../../sdf/bricks/ray-bindings.ts';
import { InstanceSdfs } from '../../sdf/instances/instance-sdfs.ts';
import { MAX_INSTANCES, type InstanceStore } from '../../sdf/instance-store.ts';
import type { World } from '../../../../world/world.ts';
import { CARD_BINDINGS, SurfaceCache } from '../surface-cache/surface-cache.ts';
import type { TracerFrame } from '../tracer.ts';
import { InstanceSlots } from './instance-slots.ts';

const VOXELS_A_SPACING = 8;

export const sdfSceneLayout = perDevice((device) => {
  const visibility = GPUShaderStage.COMPUTE | GPUShaderStage.FRAGMENT;
  const entries = [...BRICK_BINDINGS, ...CARD_BINDINGS].map((entry) => ({ ...entry, visibility }));
  return device.createBindGroupLayout({ entries });
});

/** A world as SDFs, bricks and cards, for the tracer and for the views that show them. */
export class SdfScene {
  readonly origin: Vec3 = [0, 0, 0];
  readonly warned = new Signal<[message: string]>();
  readonly sdfs: InstanceSdfs;
  readonly bricks: BrickClipmap;
  readonly cards: SurfaceCache;
  /** The spacing of the probes that it was last built for, or 0 before the first build. */
  spacing = 0;
  /** Rises with each update that a ray could tell from the last, other than by a scrolled window's detail. */
  revision = 0;

  private readonly memory: GpuMemory;
  private readonly stores: InstanceStore[];
  private readonly instances: InstanceSlots;
  private readonly cachedGroup = new CachedGroup();
  /** Whether the stores are still working off an edit. */
  private edited = false;

  constructor(device: GPUDevice, world: World) {
    const warn = (message: string): void => this.warned.emit(message);
    this.memory = new GpuMemory(device);
    this.sdfs = new InstanceSdfs(this.memory, warn);
    this.bricks = new BrickClipmap(this.memory, this.sdfs, warn);
    this.cards = new SurfaceCache(this.memory, warn);
    this.stores = [this.sdfs, this.bricks, this.cards];
    this.instances = new InstanceSlots(world, this.stores);
  }

  get group(): GPUBindGroup {
    const { device } = this.memory;
    const lists = [this.bricks.entries, this.cards.entries];
    const create = (): GPUBindGroup =>
      device.createBindGroup({ layout: sdfSceneLayout(device), entries: lists.flat() });
    return this.cachedGroup.get(lists, create);
  }

  get bounds(): Readonly<Box> {
    return this.instances.bounds;
  }

  /** The side of a voxel of the finest bricks, in metres. */
  get voxel(): number {
    return this.spacing / VOXELS_A_SPACING;
  }

  get busy(): boolean {
    return this.stores.some((store) => store.busy);
  }

  get usable(): boolean {
    return this.spacing > 0 && !this.instances.overflows && this.stores.every((store) => store.usable);
  }

  get bytes(): number {
    return this.memory.bytes;
  }

  update({ encoder, timer, eye, spacing }: TracerFrame): void {
    const { instances, origin } = this;
    const strayed = vec3.distance(eye, origin) > ORIGIN_REACH;
    if (strayed) vec3.copy(origin, eye);
    const rescaled = spacing !== this.spacing;
    this.spacing = spacing;
    const frame = { encoder, timer, eye, origin, voxel: this.voxel };
    const overflowed = instances.overflows;
    let changed = instances.update(frame, strayed || rescaled);
    this.edited ||= changed;
    if (instances.overflows && !overflowed) {
      this.warned.emit(`has over ${MAX_INSTANCES} bodies with gi, which is too many for tracer="sdf".`);
    }
    this.bricks.sceneBounds = instances.bounds;
    for (const store of this.stores)
      changed = (store.update(frame) && (this.edited || store !== this.bricks)) || changed;
    this.edited &&= this.busy;
    if (changed) this.revision++;
  }

  /** Resolves when the work in other threads is in. */
  settled(): Promise<unknown> {
    return Promise.all(this.stores.map((store) => store.settled()));
  }

  dispose(): void {
    this.instances.dispose();
    for (const store of this.stores) store.dispose();
    this.memory.freeAll();
  }
}

/** One for each world and device, freed with its last holder. */
export const sdfScenes = perDevice(
  (device) =>
    new SharedPool<World, SdfScene>(
      (world) => new SdfScene(device, world),
      (scene) => scene.dispose(),
    ),
);
