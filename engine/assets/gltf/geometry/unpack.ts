import type { GLTF } from '@gltf-transform/core';
import { WorkerPool } from '../../../core/worker-pool.ts';
import { extensionOf, lookUp, type Gltf } from '../json.ts';
import { meshoptOf } from '../layout.ts';
import type { GeometryJob, GeometryResult } from './job.ts';
import type { GeometryPlan } from './plan.ts';
import workerScript from './unpack.worker.ts?bundle';

const DRACO = 'KHR_draco_mesh_compression';
const MESHOPT = 'EXT_meshopt_compression';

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

  const resources = Object.fromEntries(buffers.map((bytes, index) => [index, bytes ?? new Uint8Array()]));
  const transfer = new Set(Object.values<Uint8Array<ArrayBuffer>>(resources).map((bytes) => bytes.buffer));
  return pool.run({ json, resources, meshes, accessors }, [...transfer], signal);
}

/** The part of a file that describes binary data, with the variations that glTF-Transform misreads evened out. */
function geometryOnly(source: Gltf, drawn: ReadonlySet<number>): Gltf {
  const extensions = new Set<string>();
  const bufferViews = source.bufferViews?.map((view) => {
    const packed = meshoptOf(view);
    if (packed) extensions.add(MESHOPT);
    // KHR_meshopt_compression differs only in bit streams, which the one decoder tells apart.
    return { ...view, byteStride: view.byteStride || undefined, extensions: packed && { [MESHOPT]: packed } };
  });
  const withoutMaterial = (primitive: GLTF.IMeshPrimitive): GLTF.IMeshPrimitive => {
    const draco = extensionOf<{ bufferView: number }>(primitive, DRACO);
    if (draco && lookUp(bufferViews, draco.bufferView, 'buffer view')) extensions.add(DRACO);
    return { ...primitive, material: undefined };
  };
  const meshes = source.meshes?.map(({ primitives }, index) => ({
    primitives: drawn.has(index) ? primitives.map(withoutMaterial) : [],
  }));
  // A sparse block with no offset of its own would inherit the accessor's.
  const accessors = source.accessors?.map(({ sparse, ...accessor }) => ({
    ...accessor,
    sparse: sparse && {
      ...sparse,
      indices: { byteOffset: 0, ...sparse.indices },
      values: { byteOffset: 0, ...sparse.values },
    },
  }));
  const buffers = source.buffers?.map(({ byteLength }, index) => ({ byteLength, uri: String(index) }));
  return { asset: { version: '2.0' }, extensionsUsed: [...extensions], buffers, bufferViews, accessors, meshes };
}
