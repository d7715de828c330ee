import type { TimeSlices } from '../core/time-slices.ts';
import type { Mesh } from '../world/mesh.ts';
import { findSolids, type SolidTriangles } from './solids.ts';

const known = new WeakMap<Mesh, SolidTriangles[]>();

/** By part. They are found at once, unless they have been learnt. */
export function solidsOf(mesh: Mesh): SolidTriangles[] {
  for (let search; !known.has(mesh);) {
    const step = (search ??= findSolids(mesh)).next();
    if (step.done) known.set(mesh, step.value);
  }
  return known.get(mesh) as SolidTriangles[];
}

/** Finds a mesh's solids ahead of `solidsOf`, with turns for the page. */
export async function learnSolids(mesh: Mesh, slices: TimeSlices, signal: AbortSignal): Promise<void> {
  for (const search = findSolids(mesh); !known.has(mesh);) {
    const step = search.next();
    if (step.done) known.set(mesh, step.value);
    else if (slices.due) await slices.next();
    signal.throwIfAborted();
  }
}
