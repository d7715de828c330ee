import { boxCenter, boxRadius, isEmptyBox, type Box } from '../../../../core/box.ts';
import { SharedPool } from '../../../../core/shared-pool.ts';
import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../../core/vec3.ts';
import { CachedGroup, createGroup } from '../../device/bindings.ts';
import { GpuMemory } from '../../device/memory.ts';
import { perDevice } from '../../device/per-device.ts';
import type { Body } from '../../../../world/body.ts';
import { Change } from '../../../../world/change.ts';
import type { ChangeList, World } from '../../../../world/world.ts';
import { imageUses } from '../images.ts';
import { ORIGIN_REACH } from '../../../raster/scene/origin.ts';
import { ATLAS_FORMATS } from './atlas.ts';
import { createStores, type Stores } from './stores.ts';
import { TracedBodies, type TracedInstance } from './traced-bodies.ts';

export type { TracedInstance };

const STORAGE = { buffer: { type: 'read-only-storage' } } as const;

/** The bindings of scene.wgsl and texels.wgsl. */
export const TRACED_BINDINGS = [STORAGE, STORAGE, STORAGE, STORAGE, { texture: {} }, { texture: {} }];

export const tracedLayout = perDevice((device) => {
  const visibility = GPUShaderStage.COMPUTE | GPUShaderStage.FRAGMENT;
  return device.createBindGroupLayout({
    entries: TRACED_BINDINGS.map((entry, binding) => ({ ...entry, binding, visibility })),
  });
});

/** A world's shown, visible bodies as a two-level BVH (a TLAS over BLASes), for the queries of trace.wgsl. */
export class TracedWorld {
  /** Positions in WGSL are relative to this. Only `update` moves it. */
  readonly origin: Vec3 = [0, 0, 0];
  /** The layout of bind group 1. */
  readonly layout: GPUBindGroupLayout;
  /** Rises with each update that changed anything, materials and the origin included. */
  revision = 0;
  /** How many holders have asked for materials. */
  materialHolders = 0;

  readonly #memory: GpuMemory;
  readonly #stores: Stores;
  readonly #bodies: TracedBodies;
  readonly #changes: ChangeList;
  readonly #cachedGroup = new CachedGroup();
  readonly #refused = new Map<Body, RangeError>();
  /** The maps are taken in again when this arrives. */
  #imageCode = imageUses.code;
  #focused = false;
  #bvhDue = false;

  constructor(
    device: GPUDevice,
    private readonly world: World,
  ) {
    this.#memory = new GpuMemory(device);
    this.layout = tracedLayout(device);
    this.#stores = createStores(this.#memory);
    this.#bodies = new TracedBodies(this.#memory, this.#stores, world, this.origin);
    this.#changes = world.watch();
    this.#bodies.tlas.build(this.origin);
  }

  /** Any holder's `update` may replace it, so read it for each pass. */
  get group(): GPUBindGroup {
    const inputs = [...this.#buffers, this.#bodies.maps.atlas.texture];
    return this.#cachedGroup.get(inputs, () => createGroup(this.#memory.device, this.layout, this.resources()));
  }

  /** The root box, in world space. It is empty for an empty world. */
  get bounds(): Readonly<Box> {
    return this.#bodies.tlas.bounds;
  }

  get instances(): Iterable<TracedInstance> {
    return this.#bodies;
  }

  /** The bodies that there is no room for. */
  get leftOut(): Iterable<Body> {
    return this.#refused.keys();
  }

  /** The bytes that are its own, without the meshes and images that it shares with the rasteriser. */
  get bytes(): number {
    return this.#memory.bytes;
  }

  /** What `group` binds, for a group that has more. They last as long as `group` does. */
  resources(): GPUBindingResource[] {
    const { texture } = this.#bodies.maps.atlas;
    const views = ATLAS_FORMATS.map((format) => texture.createView({ format }));
    return [...this.#buffers.map((buffer) => ({ buffer })), ...views];
  }

  /**
   * Takes in the world's changes and submits the builds that are due. It may free buffers, so submit what was encoded
   * with `group` first. The origin stays near `focus`, or near the scene if none was ever given. Bodies that there is
   * no room for are left out, with a `RangeError` from each update until there is. A holder that reads only the
   * instances' records may put off the BVH, whose builder is slow to compile.
   */
  update(focus?: Vec3Like, buildsBvh = true): void {
    const bodies = this.#bodies;
    const changes = this.#changes;
    changes.lights.clear();
    this.#focused ||= Boolean(focus);
    if (focus && vec3.distance(focus, this.origin) > ORIGIN_REACH) this.#moveOrigin(focus);
    if (bodies.readsMaps !== this.materialHolders > 0 || (bodies.readsMaps && this.#imageCode !== imageUses.code)) {
      bodies.readsMaps = this.materialHolders > 0;
      this.#imageCode = imageUses.code;
      this.#touchAll(Change.Look);
    }
    if (changes.bodies.size || (bodies.tlas.stale && !this.#bvhDue)) this.#takeChanges();
    if (buildsBvh) this.buildBvh();
    for (const error of this.#refused.values()) throw error;
  }

  /** Builds the BLASes that are due and the TLAS, for a holder that has just put them off in `update`. */
  buildBvh(): void {
    if (!this.#bvhDue) return;
    const { blasPool, tlas } = this.#bodies;
    this.#bvhDue = false;
    if (blasPool.build() && !tlas.stale) tlas.invalidate();
    tlas.build(this.origin);
  }

  dispose(): void {
    this.world.unwatch(this.#changes);
    this.#changes.bodies.clear();
    this.#bodies.byBody.clear();
    this.#bodies.blasPool.dispose();
    this.#bodies.maps.dispose();
    this.#memory.freeAll();
  }

  get #buffers(): GPUBuffer[] {
    const { nodes, triangles, instances, words } = this.#stores;
    return [nodes.buffer, triangles.buffer, instances.buffer, words.buffer];
  }

  #takeChanges(): void {
    const bodies = this.#bodies;
    const onlyMoves =
      this.#refused.size > 0 && [...this.#changes.bodies.values()].every((bits) => bits === Change.Moved);
    let changed = this.#applyChanges();
    if (this.#refused.size && !onlyMoves) {
      // Those changes may have freed the room that was lacking, and what is hidden gives up its own.
      for (const body of bodies.byBody.keys()) if (!body.node.shown) bodies.remove(body);
      bodies.blasPool.sweep();
      for (const body of this.#refused.keys()) this.#changes.bodies.set(body, Change.Presence);
      changed = this.#applyChanges() || changed;
    }
    if (!this.#focused && bodies.tlas.stale && this.#isFarFromScene()) {
      this.#moveOrigin(boxCenter(this.bounds));
      this.#applyChanges();
    }
    if (changed || bodies.tlas.stale) this.revision++;
    for (const arena of Object.values(this.#stores)) arena.fit();
    bodies.maps.upload();
    bodies.records.upload();
    this.#bvhDue = true;
  }

  /** Returns whether a query could tell. */
  #applyChanges(): boolean {
    let changed = false;
    for (const [body, change] of this.#changes.bodies) {
      if (change === Change.Acoustics || (change === Change.Moved && this.#refused.has(body))) continue;
      this.#refused.delete(body);
      try {
        changed = this.#bodies.apply(body, change) || changed;
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        this.#bodies.remove(body);
        this.#refused.set(body, error);
      }
    }
    this.#changes.bodies.clear();
    this.#bodies.blasPool.sweep();
    return changed;
  }

  #isFarFromScene(): boolean {
    const { bounds } = this;
    return !isEmptyBox(bounds) && vec3.distance(boxCenter(bounds), this.origin) > ORIGIN_REACH + boxRadius(bounds);
  }

  #moveOrigin(to: Vec3Like): void {
    vec3.copy(this.origin, to);
    this.#bodies.tlas.invalidate();
    this.#touchAll(Change.Moved);
  }

  #touchAll(change: number): void {
    const { bodies } = this.#changes;
    for (const body of this.#bodies.byBody.keys()) bodies.set(body, (bodies.get(body) ?? 0) | change);
  }
}

const tracedWorlds = perDevice(
  (device) =>
    new SharedPool<World, TracedWorld>(
      (world) => new TracedWorld(device, world),
      (traced) => traced.dispose(),
    ),
);

/**
 * There is one for each world and device, freed with its last holder. It is empty until its first `update`.
 * Images are copied, and so maps and their alpha count, only while a holder has asked for `materials`.
 */
export function acquireTracedWorld(
  device: GPUDevice,
  world: World,
  { materials = false } = {},
): { traced: TracedWorld; release(): void } {
  const traced = tracedWorlds(device).acquire(world);
  traced.materialHolders += Number(materials);
  let held = true;
  return {
    traced,
    release() {
      if (!held) return;
      held = false;
      traced.materialHolders -= Number(materials);
      tracedWorlds(device).release(world);
    },
  };
}
