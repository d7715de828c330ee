import { emptyBox, type Box, type BoxLike } from '../../../../core/box.ts';
import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../../core/vec3.ts';
import { CachedGroup, createGroup, createLayout } from '../../device/bindings.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { perDevice } from '../../device/per-device.ts';
import type { Body } from '../../../../world/body.ts';
import { Change } from '../../../../world/change.ts';
import { shapeBounds } from '../../../../world/shape.ts';
import { stopsLight, type BuildFrame, type InstanceStore, type Placing } from '../instance-store.ts';
import { Coarseness } from './coarseness.ts';
import { MeshSdfPool } from './mesh-sdf-pool.ts';
import { Form } from './form.ts';
import { Instance } from './instance.ts';
import { SdfSources, type SdfSource } from './mesh-sdf.ts';
import { meshTouches } from './mesh-touches.ts';
import { InstanceRecords } from './records.ts';

const POOL_BYTES = 32 * 2 ** 20;
const NOWHERE = emptyBox();

const layoutOf = perDevice((device) => {
  const storage = { visibility: GPUShaderStage.COMPUTE, buffer: { type: 'read-only-storage' } } as const;
  return createLayout(device, [storage, storage]);
});

/** The distance to each instance: by formula for a shape, and from an SDF that its copies share for a mesh. */
export class InstanceSdfs implements InstanceStore {
  /** The layout of bind group 1 in a pass that calls `instanceDistance`. */
  readonly layout: GPUBindGroupLayout;
  /** The slots whose SDFs became ready, or were replaced, by the last `update` or since the one before. */
  arrived: readonly number[] = [];
  /** The overrides of that pass. They are turned on and never off, and it is the same object until one changes. */
  constants: Readonly<Record<'ROUND_SDFS' | 'MESH_SDFS', number>> = { ROUND_SDFS: 0, MESH_SDFS: 0 };

  private readonly instances: (Instance | undefined)[] = [];
  private readonly sources = new SdfSources();
  private readonly coarseness = new Coarseness(this.instances);
  private readonly pool: MeshSdfPool;
  private readonly records: InstanceRecords;
  private readonly cachedGroup = new CachedGroup();
  /** The slots whose records are out of date. */
  private readonly changed = new Set<number>();
  private readonly switched = new Set<number>();
  /** The meshes that lack the SDF that suits them, by slot. */
  private readonly waiting = new Map<number, Instance>();
  private readonly origin: Vec3 = [0, 0, 0];
  private voxel = 0;

  constructor(
    private readonly memory: GpuMemory,
    warn: (message: string) => void,
    poolBytes = POOL_BYTES,
  ) {
    this.layout = layoutOf(memory.device);
    this.pool = new MeshSdfPool(memory, warn, poolBytes / 4, this.coarseness);
    this.records = new InstanceRecords(memory);
  }

  get group(): GPUBindGroup {
    const buffers = [this.records.buffer, this.pool.buffer];
    return this.cachedGroup.get(buffers, () => createGroup(this.memory.device, this.layout, buffers));
  }

  get busy(): boolean {
    return this.pool.busy || this.changed.size > 0 || this.coarseness.stale;
  }

  get usable(): boolean {
    for (const { sdf } of this.waiting.values()) if (!sdf) return false;
    return true;
  }

  /** `triangles` are those that the SDFs were made from, once simplified. */
  get stats(): { sdfs: number; instances: number; builds: number; triangles: number; bytes: number } {
    const { sdfs, builds, bytes } = this.pool;
    return {
      sdfs: sdfs.size,
      instances: this.instances.filter(Boolean).length,
      builds,
      triangles: [...sdfs].reduce((sum, { built }) => sum + (built?.triangles ?? 0), 0),
      bytes: bytes + this.records.buffer.size,
    };
  }

  set(slot: number, body: Body, change: number, { origin, voxel }: Placing): void {
    if (voxel !== this.voxel || !vec3.equals(origin, this.origin)) {
      this.voxel = voxel;
      vec3.copy(this.origin, origin);
      this.reviewAll();
    }
    const instance = (this.instances[slot] ??= new Instance());
    const { geometry, node } = body;
    const onlyMoved = change === Change.Moved && instance.body === body;
    // A new pose is told as a move.
    if (onlyMoved && instance.standsAt(node.matrix)) return;
    instance.body = body;
    if (instance.source || geometry.kind === 'mesh') this.coarseness.touch();
    if (geometry.kind === 'mesh') {
      if (!onlyMoved) instance.source = this.sources.of(geometry, body);
      instance.place(geometry, (instance.source as SdfSource).box, node.matrix);
    } else {
      instance.source = null;
      instance.place(geometry, stopsLight(body.materialOf(0)) ? shapeBounds(geometry) : NOWHERE, node.matrix);
    }
    const { form, empty } = instance;
    const needed = form === Form.mesh ? 'MESH_SDFS' : form >= Form.capsule && 'ROUND_SDFS';
    if (needed && !empty && !this.constants[needed]) this.constants = { ...this.constants, [needed]: 1 };
    this.review(slot, instance);
  }

  delete(slot: number): void {
    if (this.instances[slot]?.source) this.coarseness.touch();
    this.instances[slot]?.hold(null, null);
    this.instances[slot] = undefined;
    this.waiting.delete(slot);
    this.changed.add(slot);
  }

  update(frame: BuildFrame): boolean {
    const { pool, waiting, changed, switched, voxel } = this;
    if (this.coarseness.update(frame)) this.reviewAll();
    // The largest copy goes first, since its SDF suits the smaller ones.
    const unserved = [...waiting.values()].filter(({ wanted }) => !wanted);
    for (const instance of unserved.sort((a, b) => Math.max(...b.scale) - Math.max(...a.scale))) {
      const [source, { scale }] = [instance.source as SdfSource, instance];
      instance.hold(instance.sdf, pool.find(source, scale, voxel) ?? pool.create(source, scale, voxel));
    }
    if (pool.update(frame))
      for (const [slot, instance] of waiting) if (instance.wanted?.built) this.review(slot, instance);
    this.arrived = [...switched];
    switched.clear();
    if (!changed.size) return false;
    this.records.write(changed, this.instances, this.origin);
    changed.clear();
    return true;
  }

  /** Whether the instance's surface may pass through a world-space box. False while its SDF is not ready. */
  touches(slot: number, box: BoxLike): boolean {
    const instance = this.instances[slot];
    if (!instance) return false;
    return instance.form === Form.mesh ? meshTouches(instance, box) : instance.touches(box);
  }

  /** Whether a world-space point is inside a solid shape. */
  contains(slot: number, point: Vec3Like): boolean {
    return this.instances[slot]?.contains(point) ?? false;
  }

  /** The world-space box around all of an instance that stops light, at rest. Each `set` updates the same array. */
  boundsOf(slot: number): Readonly<Box> {
    return this.instances[slot]?.bounds ?? NOWHERE;
  }

  settled(): Promise<unknown> {
    return this.pool.settled();
  }

  dispose(): void {
    this.pool.dispose();
    this.memory.free(this.records.buffer);
  }

  private reviewAll(): void {
    this.instances.forEach((instance, slot) => instance && this.review(slot, instance));
  }

  private review(slot: number, instance: Instance): void {
    const before = instance.sdf;
    this.chooseSdf(slot, instance);
    this.changed.add(slot);
    if (instance.sdf !== before) this.switched.add(slot);
  }

  /** Takes the SDF that suits it, if there is one. Until that is built, any other of the same mesh stands in. */
  private chooseSdf(slot: number, instance: Instance): void {
    const { source, sdf, empty } = instance;
    this.waiting.delete(slot);
    if (!source) return instance.hold(null, null);
    const kept = sdf?.source === source ? sdf : null;
    // What is scaled to nothing is likely to come back.
    if (empty) return instance.hold(kept, null);
    const wanted = this.pool.find(source, instance.scale, this.voxel);
    if (wanted?.built) return instance.hold(wanted, wanted);
    instance.hold(kept ?? [...source.sdfs].find(({ built }) => built) ?? null, wanted);
    this.waiting.set(slot, instance);
  }
}
