// Only a dense mesh is worth fetching this for.
import { cutsByDrift } from '../../../../../lod/drift.ts';
import { buildHierarchiesOf, hierarchyOf } from '../../../../../lod/request.ts';
import type { Primitive } from '../../../../../world/mesh.ts';
import type { SdfPart } from './plan-sdf.ts';

/** Gives some parts of a mesh the levels of detail that it is drawn with. A part that has none stays as it is. */
export async function withLevels(
  parts: readonly Primitive[],
  mesh: readonly Primitive[],
  signal: AbortSignal,
): Promise<SdfPart[]> {
  await buildHierarchiesOf(mesh, signal);
  return parts.map((part) => {
    const hierarchy = hierarchyOf(part);
    return hierarchy ? { positions: part.positions, indices: hierarchy.indices, cuts: cutsByDrift(hierarchy) } : part;
  });
}
