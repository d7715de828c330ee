// Builds hierarchies in workers, once for each mesh, whoever asks.
import { SharedPool } from '../core/shared-pool.ts';
import { TimeSlices } from '../core/time-slices.ts';
import { withSecondTry } from '../core/workers/death.ts';
import { WorkerPool } from '../core/workers/pool.ts';
import type { Primitive } from '../world/mesh.ts';
import type { MeshJob, Surface } from './build/build-hierarchy.ts';
import { isWorthClustering, type Hierarchy } from './hierarchy.ts';
import script from './hierarchy.worker.ts?bundle';

/** Numbers are copied this many at a time, which takes about a millisecond. */
const RUN = 2 ** 19;

const workers = new WorkerPool<MeshJob, (Hierarchy | null)[]>(script, { role: 'mesh simplifier', linger: 1000 });
const built = new WeakMap<Primitive, Hierarchy | null>();
/** Meshes are copied one after another, so that a thousand of them do not share a task. */
let copying: Promise<unknown> = Promise.resolve();
const slices = new TimeSlices();

async function copyOf(parts: readonly Primitive[], signal: AbortSignal): Promise<[MeshJob, ArrayBuffer[]]> {
  const buffers: ArrayBuffer[] = [];
  const copy = async <T extends Float32Array | Uint32Array>(from: T): Promise<T> => {
    const to = new (from.constructor as new (length: number) => T)(from.length);
    for (let at = 0; at < from.length; at += RUN) {
      if (slices.due) await slices.next();
      signal.throwIfAborted();
      to.set(from.subarray(at, at + RUN), at);
    }
    buffers.push(to.buffer as ArrayBuffer);
    return to;
  };
  const job: Surface[] = [];
  for (const { positions, indices, normals, colors, uvs = [] } of parts) {
    const sets = [];
    for (const set of uvs) sets.push(await copy(set));
    job.push({
      positions: await copy(positions),
      indices: await copy(indices),
      normals: normals && (await copy(normals)),
      colors: colors && (await copy(colors)),
      uvs: sets,
    });
  }
  return [job, buffers];
}

async function build(mesh: readonly Primitive[], signal: AbortSignal): Promise<void> {
  const parts = mesh.filter((part) => part.mode === 'triangles' && !part.deformation);
  if (parts.every((part) => built.has(part) || !isWorthClustering(part))) return;
  const hierarchies = await withSecondTry(async () => {
    const copied = copying.then(() => copyOf(parts, signal));
    copying = copied.then(
      () => undefined,
      () => undefined,
    );
    return workers.run(...(await copied), signal);
  });
  parts.forEach((part, i) => built.has(part) || built.set(part, hierarchies[i]));
}

const builds = new SharedPool(
  (mesh: readonly Primitive[]) => {
    const controller = new AbortController();
    return { controller, done: build(mesh, controller.signal) };
  },
  ({ controller }) => controller.abort(),
);

/** There is none until its mesh has been built, nor for a primitive that is not worth one. */
export const hierarchyOf = (primitive: Primitive): Hierarchy | null => built.get(primitive) ?? null;

/** Builds those of all the parts of a mesh, which must still meet at every level. It stops once no caller wants them. */
export async function buildHierarchiesOf(mesh: readonly Primitive[], signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  let stop = (): void => undefined;
  const stopped = new Promise<never>((_, reject) => (stop = () => reject(signal.reason as Error)));
  signal.addEventListener('abort', stop);
  try {
    await Promise.race([builds.acquire(mesh).done, stopped]);
  } finally {
    signal.removeEventListener('abort', stop);
    builds.release(mesh);
  }
}
