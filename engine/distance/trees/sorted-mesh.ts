// A BLAS knows a triangle's part and no more of it. So each part of a mesh is made two: its sheets, and then the
// triangles that bound a solid.
import type { Mat4 } from '../../core/mat4.ts';
import type { TimeSlices } from '../../core/time-slices.ts';
import type { Body, Geometry } from '../../world/body.ts';
import type { Mesh, Primitive } from '../../world/mesh.ts';
import { shapeTriangles } from '../../world/shape-mesh.ts';
import { learnSolids, solidsOf } from '../known-solids.ts';
import type { SolidTriangles } from '../solids.ts';

export const boundsSolid = (part: number): boolean => part % 2 === 1;

/** What a build notes of a body at once, since the body may change while the build goes on. */
export interface BodyNote {
  readonly geometry: Geometry;
  readonly matrix: Mat4;
  /** Where a skin or morph targets have put its vertices. */
  readonly posed: Pick<Mesh, 'primitives' | 'bounds'> | null;
}

const NO_INDICES = new Uint32Array();

const sorted = new WeakMap<Mesh | Primitive, Mesh>();

export function noteOf({ geometry, surface, node }: Body): BodyNote {
  const copy = ({ mode, indices, positions, bounds }: Primitive): Primitive => ({
    mode,
    indices,
    positions: positions.slice(),
    bounds,
  });
  const isPosed = surface.kind === 'mesh' && surface !== geometry;
  const posed = isPosed ? { primitives: surface.primitives.map(copy), bounds: surface.bounds } : null;
  return { geometry, matrix: [...node.matrix], posed };
}

/** The indices of the triangles that do or do not bound a solid. */
function chosen(indices: Uint32Array, solids: SolidTriangles, solid: boolean): Uint32Array {
  if (typeof solids === 'boolean') return solids === solid ? indices : NO_INDICES;
  const kept = new Uint32Array(indices.length);
  let length = 0;
  for (let triangle = 0; 3 * triangle + 2 < indices.length; triangle++) {
    if (((solids[triangle >> 5] >>> (triangle & 31)) & 1) !== Number(solid)) continue;
    for (let corner = 0; corner < 3; corner++) kept[length++] = indices[3 * triangle + corner];
  }
  return kept.slice(0, length);
}

function sort({ primitives, bounds }: NonNullable<BodyNote['posed']>, solids: readonly SolidTriangles[]): Mesh {
  const halves = primitives.flatMap(({ mode, positions, indices, bounds }, part) =>
    [false, true].map((solid) => ({ mode, positions, bounds, indices: chosen(indices, solids[part], solid) })),
  );
  return { kind: 'mesh', primitives: halves, bounds };
}

function shared(key: Mesh | Primitive, make: () => Mesh): Mesh {
  if (!sorted.has(key)) sorted.set(key, make());
  return sorted.get(key) as Mesh;
}

/** A body's sorted triangles, and the matrix that places them. A shape has the triangles that are drawn for it. */
export async function sortedMeshOf(
  { geometry, matrix, posed }: BodyNote,
  slices: TimeSlices,
  signal: AbortSignal,
): Promise<[Mesh, Mat4]> {
  if (geometry.kind === 'mesh') {
    await learnSolids(geometry, slices, signal);
    const solids = solidsOf(geometry);
    return [posed ? sort(posed, solids) : shared(geometry, () => sort(geometry, solids)), matrix];
  }
  const { primitive, scale } = shapeTriangles(geometry);
  const unit = { primitives: [primitive], bounds: primitive.bounds };
  const scaled = matrix.map((value, i) => value * (scale[i >> 2] ?? 1));
  return [shared(primitive, () => sort(unit, [geometry.kind !== 'plane'])), scaled];
}
