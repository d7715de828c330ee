import { TimeSlices } from '../../../../core/time-slices.ts';
import { learnSolids, solidsOf } from '../../../../distance/known-solids.ts';
import type { SolidTriangles } from '../../../../distance/solids.ts';
import type { TracedInstance } from '../../gpu-scene/bvh/traced-world.ts';
import type { Mesh } from '../../../../world/mesh.ts';
import type { World } from '../../../../world/world.ts';

/** In the table of solids, these stand for a part with no such triangle, and for one with nothing else. */
export const NONE_SOLID = 0;
export const ALL_SOLID = 1;

/** Finds a world's solids ahead of `solidTable`, with turns for the page. */
export async function learnWorldSolids({ bodies }: World, signal: AbortSignal): Promise<void> {
  const meshes = new Set<Mesh>();
  for (const { geometry, node, flags } of bodies) {
    if (geometry.kind === 'mesh' && node.shown && flags.visible) meshes.add(geometry);
  }
  const slices = new TimeSlices();
  for (const mesh of meshes) await learnSolids(mesh, slices, signal);
}

/** The `solids` of crossings.wgsl. */
export function solidTable(instances: readonly TracedInstance[]): Uint32Array<ArrayBuffer> {
  const solidsOfPart = ({ body: { geometry }, part }: TracedInstance): SolidTriangles =>
    geometry.kind === 'mesh' ? solidsOf(geometry)[part] : geometry.kind !== 'plane';
  let length = instances.reduce((most, { index }) => Math.max(most, index), ALL_SOLID) + 1;
  const starts = new Map<Uint32Array, number>();
  for (const solids of instances.map(solidsOfPart)) {
    if (typeof solids === 'boolean' || starts.has(solids)) continue;
    starts.set(solids, length);
    length += solids.length;
  }
  const table = new Uint32Array(length);
  for (const [bits, start] of starts) table.set(bits, start);
  for (const instance of instances) {
    const solids = solidsOfPart(instance);
    table[instance.index] =
      typeof solids === 'boolean' ? (solids ? ALL_SOLID : NONE_SOLID) : (starts.get(solids) as number);
  }
  return table;
}
