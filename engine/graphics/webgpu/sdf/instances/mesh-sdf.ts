import { emptyBox, growBox, type Box } from '../../../../core/box.ts';
import type { Vec3, Vec3Like } from '../../../../core/vec3.ts';
import type { Range } from '../../gpu-scene/bvh/arena.ts';
import type { Body } from '../../../../world/body.ts';
import type { Mesh, Primitive } from '../../../../world/mesh.ts';
import { stopsLight } from '../instance-store.ts';
import { WIDEST_CELL } from './plan/layout.ts';
import type { SdfPlan } from './plan/plan-sdf.ts';

/** A cell's longest side over its shortest. */
const MOST_UNEVEN = 2.5;

/** The parts of a mesh at rest that stop light, and the SDFs that have been made of them. */
export interface SdfSource {
  readonly parts: readonly Primitive[];
  readonly mesh: Mesh;
  readonly box: Readonly<Box>;
  /** There is usually one. Copies that are much larger, or stretched another way, need another. */
  readonly sdfs: Set<MeshSdf>;
}

export class SdfSources {
  private readonly byMesh = new WeakMap<Mesh, Map<string, SdfSource>>();

  of(mesh: Mesh, body: Body): SdfSource {
    const stops = mesh.primitives.map(
      ({ mode, indices }, part) => mode === 'triangles' && indices.length > 2 && stopsLight(body.materialOf(part)),
    );
    const sources = this.byMesh.get(mesh) ?? new Map<string, SdfSource>();
    const key = stops.map(Number).join('');
    let source = sources.get(key);
    if (!source) {
      const parts = mesh.primitives.filter((_, part) => stops[part]);
      source = {
        parts,
        mesh,
        box: parts.reduce((box, part) => growBox(box, part.bounds), emptyBox()),
        sdfs: new Set(),
      };
      this.byMesh.set(mesh, sources.set(key, source));
    }
    return source;
  }
}

export class MeshSdf {
  holders = 0;
  /** It is null until all its samples have been written. */
  built: (Pick<SdfPlan, 'growth' | 'cells' | 'occupancy' | 'triangles'> & { readonly first: number }) | null = null;
  range: Range | null = null;
  readonly abort = new AbortController();

  /** `cell` is as wanted, in the mesh's units. `coarseness` is that of its source when it was asked for. */
  constructor(
    readonly source: SdfSource,
    readonly cell: Readonly<Vec3>,
    readonly coarseness: number,
  ) {}

  /** Whether it is fine enough, and even enough, for a copy with that many metres to a unit along each axis. */
  suits(scale: Vec3Like, voxel: number): boolean {
    const sides = this.cell.map((size, axis) => size * scale[axis]);
    const widest = Math.max(...sides);
    return widest <= WIDEST_CELL * voxel * this.coarseness && widest <= MOST_UNEVEN * Math.min(...sides);
  }
}
