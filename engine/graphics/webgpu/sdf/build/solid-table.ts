import { nextTask } from '../../../../core/next-task.ts';
import type { TracedInstance } from '../../gpu-scene/bvh/traced-world.ts';
import type { Mesh } from '../../../../world/mesh.ts';
import type { World } from '../../../../world/world.ts';
import { ALL_SOLID, findSolids, NONE_SOLID, type SolidTriangles } from './solids.ts';

const SLICE_MS = 6;

const solidsByMesh = new WeakMap<Mesh, SolidTriangles[]>();

function solidsOfMesh(mesh: Mesh): SolidTriangles[] {
  for (let search; !solidsByMesh.has(mesh);) {
    const step = (search ??= findSolids(mesh)).next();
    if (step.done) solidsByMesh.set(mesh, step.value);
  }
  return solidsByMesh.get(mesh) as SolidTriangles[];
}

/** Finds a world's solids ahead of `solidTable`, in slices, with turns for the page between them. */
export async function learnSolids({ bodies }: World, signal: AbortSignal): Promise<void> {
  const meshes = new Set<Mesh>();
  for (const { geometry, node, flags } of bodies) {
    if (geometry.kind === 'mesh' && node.shown && flags.visible) meshes.add(geometry);
  }
  let deadline = performance.now() + SLICE_MS;
  for (const mesh of meshes) {
    const search = findSolids(mesh);
    while (!solidsByMesh.has(mesh)) {
      const step = search.next();
      if (step.done) solidsByMesh.set(mesh, step.value);
      else if (performance.now() > deadline) {
        await nextTask();
        signal.throwIfAborted();
        deadline = performance.now() + SLICE_MS;
      }
    }
  }
}

/** The `solids` of crossings.wgsl. */
export function solidTable(instances: readonly TracedInstance[]): Uint32Array<ArrayBuffer> {
  const solidsOf = ({ body: { geometry }, part }: TracedInstance): SolidTriangles =>
    geometry.kind === 'mesh' ? solidsOfMesh(geometry)[part] : geometry.kind !== 'plane';
  let length = instances.reduce((most, { index }) => Math.max(most, index), ALL_SOLID) + 1;
  const starts = new Map<Uint32Array, number>();
  for (const solids of instances.map(solidsOf)) {
    if (typeof solids === 'boolean' || starts.has(solids)) continue;
    starts.set(solids, length);
    length += solids.length;
  }
  const table = new Uint32Array(length);
  for (const [bits, start] of starts) table.set(bits, start);
  for (const instance of instances) {
    const solids = solidsOf(instance);
    table[instance.index] =
      typeof solids === 'boolean' ? (solids ? ALL_SOLID : NONE_SOLID) : (starts.get(solids) as number);
  }
  return table;
}
