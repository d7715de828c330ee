import { messageOf } from '../../../core/errors.ts';
import { isWorthClustering, type Hierarchy } from '../../../lod/hierarchy.ts';
import { buildHierarchiesOf, hierarchyOf } from '../../../lod/request.ts';
import type { Scene } from '../../../scene/scene.ts';
import type { Primitive } from '../../../world/mesh.ts';
import type { Batch } from './batches.ts';
import type { RasterScene } from './raster-scene.ts';
import type { Resources } from './resources.ts';

/**
 * Up to this many triangles are drawn plain while their hierarchies are built. Any one model's are, but copies of it can
 * add up to a frame that resets the GPU, so those wait.
 */
const MOST_PLAIN = 20_000_000;

interface Entry<Mesh> {
  readonly controller: AbortController;
  /** Until it has its clusters, or is known to have none. */
  building: Promise<void> | null;
  mesh?: Mesh;
}

/** Has a hierarchy built for each mesh of a renderer that is worth one. A `Mesh` is what a back end keeps of it. */
export abstract class Hierarchies<R extends Resources, Mesh> {
  readonly #entries = new Map<R['mesh'], Entry<Mesh>>();
  /** Set while the meshes that are being built are left out. It ends the hold on the scene's `ready`. */
  #endWait: (() => void) | null = null;
  #hasWarned = false;

  constructor(
    private readonly scene: Scene,
    private readonly gpuScene: RasterScene<R>,
  ) {}

  meshOf({ buffers }: Batch<R>): Mesh | undefined {
    return this.#entries.get(buffers)?.mesh;
  }

  isWithheld({ buffers }: Batch<R>): boolean {
    return Boolean(this.#endWait && this.#entries.get(buffers)?.building);
  }

  /** Resolves when the builds that are now under way have ended. */
  built(): Promise<unknown> {
    return Promise.all([...this.#entries.values()].flatMap(({ building }) => building ?? []));
  }

  /** Follows the batches. Call it before anything is culled. */
  update(): void {
    const { gpuScene, scene } = this;
    const live = new Set<R['mesh']>();
    let meshes: Map<Primitive, readonly Primitive[]> | undefined;
    let waiting = 0;
    for (const batch of gpuScene.batches.byKey.values()) {
      const { buffers, primitive } = batch;
      if (!this.suits(batch)) continue;
      live.add(buffers);
      if (!this.#entries.has(buffers))
        this.#add(batch, (meshes ??= this.#meshesByPart()).get(primitive) ?? [primitive]);
      if (this.#entries.get(buffers)?.building) waiting += batch.slots.length * batch.triangles;
    }
    for (const buffers of this.#entries.keys()) if (!live.has(buffers)) this.#remove(buffers);
    if (waiting > MOST_PLAIN) this.#endWait ??= scene.loading.begin(false, true);
    this.#reviewWait();
  }

  dispose(): void {
    for (const buffers of this.#entries.keys()) this.#remove(buffers);
    this.#endWait?.();
  }

  protected suits({ primitive }: Batch<R>): boolean {
    return primitive.mode === 'triangles' && !primitive.deformation && isWorthClustering(primitive);
  }

  /** Gives the GPU what it needs of a hierarchy. It rejects if the signal is aborted meanwhile. */
  protected abstract install(buffers: R['mesh'], hierarchy: Hierarchy, signal: AbortSignal): Promise<Mesh> | Mesh;

  protected uninstall?(mesh: Mesh): void;

  #meshesByPart(): Map<Primitive, readonly Primitive[]> {
    const meshes = new Map<Primitive, readonly Primitive[]>();
    for (const { geometry } of this.scene.world.bodies) {
      if (geometry.kind !== 'mesh' || meshes.get(geometry.primitives[0]) === geometry.primitives) continue;
      for (const part of geometry.primitives) meshes.set(part, geometry.primitives);
    }
    return meshes;
  }

  #add(batch: Batch<R>, mesh: readonly Primitive[]): void {
    const entry: Entry<Mesh> = { controller: new AbortController(), building: null };
    const { signal } = entry.controller;
    this.#entries.set(batch.buffers, entry);
    entry.building = this.#build(entry, batch, mesh)
      .catch((error: unknown) => signal.aborted || this.#warn(error))
      .then(() => {
        entry.building = null;
        if (!signal.aborted) this.#redraw(batch.buffers);
      });
  }

  async #build(entry: Entry<Mesh>, { primitive, buffers }: Batch<R>, mesh: readonly Primitive[]): Promise<void> {
    const { signal } = entry.controller;
    await buildHierarchiesOf(mesh, signal);
    const hierarchy = hierarchyOf(primitive);
    signal.throwIfAborted();
    if (hierarchy) entry.mesh = await this.install(buffers, hierarchy, signal);
  }

  #remove(buffers: R['mesh']): void {
    const { controller, mesh } = this.#entries.get(buffers) as Entry<Mesh>;
    controller.abort();
    if (mesh) this.uninstall?.(mesh);
    this.#entries.delete(buffers);
  }

  /** Shadows too, so that a picture does not depend on when a build ended. */
  #redraw(buffers: R['mesh']): void {
    const { gpuScene, scene } = this;
    for (const batch of gpuScene.batches.byKey.values()) if (batch.buffers === buffers) gpuScene.refresh(batch);
    this.#reviewWait();
    scene.requestFrame();
  }

  #reviewWait(): void {
    if (!this.#endWait || [...this.#entries.values()].some(({ building }) => building)) return;
    this.#endWait();
    this.#endWait = null;
  }

  #warn(error: unknown): void {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    this.scene.warned.emit(`draws a mesh with no levels of detail: ${messageOf(error)}`);
  }
}
