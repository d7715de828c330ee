import { WorkerPool } from '../../../core/worker-pool.ts';
import { extensionOf, lookUp, type Gltf } from '../json.ts';
import { meshoptOf } from '../layout.ts';
import { DRACO, MESHOPT, type GeometryJob, type GeometryResult } from './job.ts';
import type { GeometryPlan } from './plan.ts';
import workerScript from './unpack.worker.ts?bundle';

/** By the extensions that their workers decode. */
const pools = new Map<string, WorkerPool<GeometryJob, GeometryResult>>();

/** Decodes, poses and checks a model's meshes off the main thread. The buffers are moved there, and left empty. */
export async function unpackGeometry(
  source: Gltf,
  buffers: readonly (Uint8Array<ArrayBuffer> | null)[],
  { meshes, accessors }: GeometryPlan,
  signal: AbortSignal,
): Promise<GeometryResult> {
  const json = geometryOnly(source, new Set(meshes.map(({ mesh }) => mesh)));
  const used = json.extensionsUsed ?? [];
  const decoders = await Promise.all([
    used.includes(DRACO) ? import('./draco.ts') : null,
    used.includes(MESHOPT) ? import('./meshopt.ts') : null,
  ]);
  const pool =
    pools.get(used.join()) ?? new WorkerPool([...decoders.map((script) => script?.default), workerScript].join(';\n'));
  pools.set(used.join(), pool);

  const transfer = new Set(buffers.flatMap((bytes) => bytes?.buffer ?? []));
  return pool.run({ json, buffers, meshes, accessors }, [...transfer], signal);
}

/** The part of a file that describes the binary data of the meshes that are drawn. */
function geometryOnly({ asset, accessors, bufferViews, meshes: all }: Gltf, drawn: ReadonlySet<number>): Gltf {
  const meshes = all?.map(({ primitives }, index) => ({ primitives: drawn.has(index) ? primitives : [] }));
  const extensions = new Set<string>();
  // KHR_meshopt_compression differs only in bit streams, which the one decoder tells apart.
  if (bufferViews?.some(meshoptOf)) extensions.add(MESHOPT);
  for (const primitive of meshes?.flatMap(({ primitives }) => primitives) ?? []) {
    const draco = extensionOf<{ bufferView: number }>(primitive, DRACO);
    if (draco && lookUp(bufferViews, draco.bufferView, 'buffer view')) extensions.add(DRACO);
  }
  return { asset, extensionsUsed: [...extensions], bufferViews, accessors, meshes };
}
