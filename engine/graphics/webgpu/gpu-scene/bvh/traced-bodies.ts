import { emptyBox, transformBox } from '../../../../core/box.ts';
import type { Vec3Like } from '../../../../core/vec3.ts';
import type { GpuMemory } from '../../device/memory.ts';
import type { Body, Geometry } from '../../../../world/body.ts';
import { Change } from '../../../../world/change.ts';
import type { Material } from '../../../materials/material.ts';
import type { Primitive } from '../../../../world/mesh.ts';
import { shapeTriangles } from '../../../../world/shape-mesh.ts';
import type { World } from '../../../../world/world.ts';
import type { Range } from './arena.ts';
import { Tlas } from './tlas.ts';
import { InstanceRecords } from './instance-records.ts';
import { BlasPool, type Blas } from './blas.ts';
import { Placement } from './placement.ts';
import type { Stores } from './stores.ts';
import { TracedMaps, type MapRecord } from './traced-maps.ts';

/** A part of a body that has triangles. */
export interface TracedInstance {
  /** `Hit.instance` in WGSL. It lasts while the body keeps its geometry. Not every lower index is in use. */
  readonly index: number;
  readonly body: Body;
  readonly part: number;
  readonly material: Material;
  readonly triangleCount: number;
  /** Its triangles, which are scaled by `scale` and then moved by the matrix of the body's node. */
  readonly primitive: Primitive;
  readonly scale: Vec3Like;
}

interface TracedBody {
  /** The geometry in the pose that its BLAS was built for. */
  geometry: Geometry;
  readonly blas: Blas;
  readonly scale: Vec3Like;
  readonly range: Range;
  /** These two lists have an entry for each of the body's instances. */
  readonly maps: (MapRecord | null)[];
  readonly materials: Material[];
  /** Whether it is in the TLAS. A hidden one keeps all else, so that showing it again is quick. */
  placed: boolean;
}

const sharePrimitives = (a: Geometry, b: Geometry): boolean =>
  a.kind === 'mesh' && b.kind === 'mesh' && a.primitives === b.primitives;

const UNSCALED = [1, 1, 1];
const placement = new Placement();
const box = emptyBox();

/** What is held on the GPU for each body. */
export class TracedBodies {
  readonly blasPool: BlasPool;
  readonly tlas: Tlas;
  readonly records: InstanceRecords;
  readonly maps: TracedMaps;
  readonly byBody = new Map<Body, TracedBody>();
  readsMaps = false;

  constructor(
    memory: GpuMemory,
    private readonly stores: Stores,
    private readonly world: World,
    private readonly origin: Vec3Like,
  ) {
    this.blasPool = new BlasPool(memory, stores);
    this.tlas = new Tlas(memory, stores);
    this.records = new InstanceRecords(stores.instances);
    this.maps = new TracedMaps(memory, stores.words);
  }

  *[Symbol.iterator](): IterableIterator<TracedInstance> {
    for (const [body, { blas, range, materials, scale, placed }] of this.byBody) {
      if (!placed) continue;
      for (const [i, { index: part, primitive, triangleCount }] of blas.parts.entries())
        yield { index: range.first + i, body, part, material: materials[i], triangleCount, primitive, scale };
    }
  }

  /** Returns whether a query could tell. If there is no room for the body, it throws, and `remove` must follow. */
  apply(body: Body, change: number): boolean {
    const present = this.world.has(body) && body.flags.visible;
    let traced = this.byBody.get(body);
    const wasPlaced = traced?.placed ?? false;
    // A hidden body's pose can wait.
    const geometry = traced && body.pose && !body.node.shown ? traced.geometry : body.surface;
    if (present && traced && traced.geometry !== geometry && sharePrimitives(traced.geometry, geometry)) {
      traced.geometry = geometry;
      this.blasPool.invalidate(traced.blas);
    }
    if (!present || traced?.geometry !== geometry) {
      this.remove(body);
      traced = present && body.node.shown ? this.#add(body) : undefined;
      change = Change.Presence;
    }
    if (!traced) return wasPlaced;
    if (change & (Change.Presence | Change.Look | Change.Flags)) this.#paint(body, traced);
    if (change & (Change.Presence | Change.Moved)) this.#place(body, traced);
    return wasPlaced || traced.placed;
  }

  remove(body: Body): void {
    const traced = this.byBody.get(body);
    if (!traced) return;
    this.byBody.delete(body);
    this.tlas.delete(traced.range.first);
    this.stores.instances.free(traced.range);
    this.blasPool.release(traced.blas);
    for (const record of traced.maps) this.maps.release(record);
  }

  #add(body: Body): TracedBody | undefined {
    const geometry = body.surface;
    const { primitive, scale } =
      geometry.kind === 'mesh' ? { primitive: geometry.primitives, scale: UNSCALED } : shapeTriangles(geometry);
    const blas = this.blasPool.acquire(primitive);
    if (!blas) return undefined;
    try {
      const range = this.records.allocate(blas, geometry.kind === 'box');
      const traced = { geometry, blas, scale, range, maps: [], materials: [], placed: false };
      this.byBody.set(body, traced);
      return traced;
    } catch (error) {
      this.blasPool.release(blas);
      throw error;
    }
  }

  #paint(body: Body, { blas, range, maps, materials }: TracedBody): void {
    blas.parts.forEach((part, i) => {
      const material = (materials[i] = body.materialOf(part.index));
      const record = this.readsMaps ? this.maps.acquire(material) : null;
      this.maps.release(maps[i]);
      maps[i] = record;
      this.records.paint(range.first + i, material, body.flags, record?.range.first ?? 0);
    });
  }

  #place({ node }: Body, traced: TracedBody): void {
    const { range, blas, scale } = traced;
    traced.placed = node.shown && placement.set(node.matrix, scale);
    if (!traced.placed) return this.tlas.delete(range.first);
    this.records.place(range, placement, this.origin);
    this.tlas.set(range.first, transformBox(box, placement.matrix, blas.bounds));
  }
}
