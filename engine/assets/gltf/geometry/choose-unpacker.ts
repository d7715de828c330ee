import { DRACO, dracoOf } from '../extensions/draco/primitive.ts';
import { MESHOPT, meshoptOf } from '../extensions/meshopt/view.ts';
import { lookUp, type Gltf } from '../json.ts';
import type { GeometryJob, GeometryResult } from './job.ts';
import { NeedsRepair, unpackGeometry } from './unpack.ts';

/** Unpacking this many vertices, indices and other elements takes less time than fetching and starting a worker. */
const MAIN_THREAD_ELEMENTS = 50_000;
/** A primitive has a fixed cost, which is about that of this many elements. */
const ELEMENTS_PER_PRIMITIVE = 200;

const DECODER_SCRIPTS = {
  [DRACO]: () => import('../extensions/draco/script.ts'),
  [MESHOPT]: () => import('../extensions/meshopt/script.ts'),
};

type Compression = keyof typeof DECODER_SCRIPTS;

export type Unpacker = (job: Omit<GeometryJob, 'json'>, signal: AbortSignal) => Promise<GeometryResult>;

/**
 * Small, plain geometry is unpacked on the main thread. For a file that is large, compressed, skinned or morphed, this
 * fetches the worker and its decoders. `drawn` lists the glTF meshes of the scene.
 */
export async function chooseUnpacker(source: Gltf, drawn: ReadonlySet<number | undefined>): Promise<Unpacker> {
  const { asset, accessors = [], bufferViews, skins } = source;
  const meshes = source.meshes?.map(({ primitives }, index) => ({ primitives: drawn.has(index) ? primitives : [] }));
  const compressions = new Set<Compression>();
  if (bufferViews?.some(meshoptOf)) compressions.add(MESHOPT);
  let deforms = Boolean(skins?.length);
  let elements = accessors.reduce((sum, { count }) => sum + count, 0);
  for (const primitive of meshes?.flatMap(({ primitives }) => primitives) ?? []) {
    const draco = dracoOf(primitive);
    if (draco && lookUp(bufferViews, draco.bufferView, 'buffer view')) compressions.add(DRACO);
    deforms ||= Boolean(primitive.targets?.length);
    // Primitives may share accessors, and each one walks them again.
    for (const index of [primitive.attributes.POSITION, primitive.indices])
      elements += accessors[index ?? -1]?.count ?? 0;
    elements += ELEMENTS_PER_PRIMITIVE;
  }
  const json: Gltf = { asset, extensionsUsed: [...compressions], bufferViews, accessors, meshes };
  if (compressions.size || deforms || elements > MAIN_THREAD_ELEMENTS) return workerUnpacker(json, [...compressions]);
  return async (job, signal) => {
    try {
      return unpackGeometry({ ...job, json });
    } catch (error) {
      if (!(error instanceof NeedsRepair)) throw error;
      return (await workerUnpacker(json, []))(job, signal);
    }
  };
}

async function workerUnpacker(json: Gltf, compressions: readonly Compression[]): Promise<Unpacker> {
  const [{ unpackInWorker }, ...decoders] = await Promise.all([
    import('./worker-client.ts'),
    ...compressions.map(async (name) => (await DECODER_SCRIPTS[name]()).default),
  ]);
  return (job, signal) => unpackInWorker({ ...job, json }, decoders, signal);
}
