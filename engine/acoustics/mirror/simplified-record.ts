// Only a dense mesh is worth fetching this for.
import { column, type Mat4Like } from '../../core/mat4.ts';
import { TimeSlices } from '../../core/time-slices.ts';
import { dot } from '../../core/vec3.ts';
import { Patches } from '../../lod/build/patch.ts';
import { cutWithin, indicesOf } from '../../lod/hierarchy.ts';
import { buildHierarchiesOf, hierarchyOf } from '../../lod/request.ts';
import type { Mesh, Primitive } from '../../world/mesh.ts';
import { isClosed } from '../direct/closed-surface.ts';
import type { BodyRecord } from './record.ts';

/** How far a surface may move, in metres. It is a tenth of a wavelength at 8 kHz. */
const MOST_ERROR = 0.004;

/** By each part's count of triangles, so that the bodies that need the same cuts share a mesh. */
const copies = new WeakMap<Mesh, Map<string, Promise<Mesh>>>();

/** The most by which a matrix stretches any direction. It is exact without shear, and errs high with it. */
function stretchOf(matrix: Mat4Like): number {
  const axes = [0, 1, 2].map((axis) => column([0, 0, 0], matrix, axis));
  return Math.sqrt(Math.max(...axes.map((a) => axes.reduce((sum, b) => sum + Math.abs(dot(a, b)), 0))));
}

function cutPart(part: Primitive, error: number): Primitive {
  const hierarchy = hierarchyOf(part);
  const cut = hierarchy && cutWithin(hierarchy, error);
  if (!cut?.error || !hierarchy) return part;
  const { positions, indices } = new Patches(part.positions).of([indicesOf(hierarchy, cut)]);
  return { mode: part.mode, bounds: part.bounds, positions, indices };
}

async function cutMesh(mesh: Mesh, error: number): Promise<Mesh> {
  const slices = new TimeSlices();
  const primitives: Primitive[] = [];
  for (const part of mesh.primitives) {
    primitives.push(cutPart(part, error));
    if (slices.due) await slices.next();
  }
  const copy = { ...mesh, primitives };
  // Where probes may stand depends on which parts count as solids.
  for (let part = 0; part < primitives.length; part++) {
    if (isClosed(copy, part) !== isClosed(mesh, part)) return mesh;
    if (slices.due) await slices.next();
  }
  return copy;
}

/** The record with a cut of the hierarchy that its mesh is drawn with. A part that has none stays as it is. */
export async function simplifiedRecord(record: BodyRecord, mesh: Mesh, signal: AbortSignal): Promise<BodyRecord> {
  const { primitives } = mesh;
  await buildHierarchiesOf(primitives, signal);
  const error = MOST_ERROR / stretchOf(record.matrix);
  const key = primitives
    .map(hierarchyOf)
    .map((hierarchy) => hierarchy && cutWithin(hierarchy, error).triangleCount)
    .join();
  const known = copies.get(mesh) ?? new Map<string, Promise<Mesh>>();
  const geometry = known.get(key) ?? cutMesh(mesh, error);
  copies.set(mesh, known.set(key, geometry));
  return { ...record, geometry: await geometry };
}
