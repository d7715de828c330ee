// A general glTF library would do this too, but would be a sixth of all that a page with a model fetches.
import { messageOf } from '../../../core/errors.ts';
import type { Primitive } from '../../../world/mesh.ts';
import { checkCount, LIMITS } from '../../limits.ts';
import { meshoptOf } from '../extensions/meshopt/view.ts';
import type { Span } from '../json.ts';
import { readAccessor, readFloats, type Accessor, type View } from './accessor.ts';
import type { Decoders } from './decoders.ts';
import type { GeometryJob, GeometryResult, MeshRequest } from './job.ts';
import { readPrimitive, type Poser, type Repairs } from './primitive.ts';

/** What only the worker has. Plain geometry needs none of it. */
export interface Unpackers extends Decoders {
  createPoser?(request: MeshRequest, accessors: readonly Accessor[]): Poser;
  repairs?: Repairs;
}

/** The file has unusual data, and the `repairs` for it were not given. */
export class NeedsRepair extends Error {}

export function readAccessors({ json, buffers }: GeometryJob, { draco, meshopt }: Decoders = {}): Accessor[] {
  const bytesOf = ({ buffer, byteOffset = 0, byteLength }: Span): Uint8Array =>
    buffers[buffer]!.subarray(byteOffset, byteOffset + byteLength);
  try {
    const views = (json.bufferViews ?? []).map((view): View => {
      const packed = meshoptOf(view);
      return { bytes: packed ? meshopt!(bytesOf(packed), packed) : bytesOf(view), byteStride: view.byteStride };
    });
    const accessors = (json.accessors ?? []).map((source) => readAccessor(source, views));
    draco?.(json, views, accessors);
    return accessors;
  } catch (error) {
    const packing = json.extensionsUsed?.join(' or ') || 'geometry';
    throw new Error(`its ${packing} data is damaged (${messageOf(error)})`, { cause: error });
  }
}

/** Decodes, poses and checks a model's meshes, on whichever thread calls it. */
export function unpackGeometry(job: GeometryJob, unpackers: Unpackers = {}): GeometryResult {
  const accessors = readAccessors(job, unpackers);
  const repairs = (): Repairs => {
    if (unpackers.repairs) return unpackers.repairs;
    throw new NeedsRepair();
  };
  const readMesh = (request: MeshRequest): (Primitive | null)[] => {
    try {
      const poser = unpackers.createPoser?.(request, accessors);
      const { primitives } = job.json.meshes![request.mesh];
      return primitives.map((source, index) =>
        readPrimitive(source, accessors, request.texCoords[index], repairs, poser),
      );
    } catch (error) {
      if (error instanceof NeedsRepair) throw error;
      throw new Error(`${request.label} ${messageOf(error)}`, { cause: error });
    }
  };
  let [vertices, indices] = [0, 0];
  const meshes = job.meshes.map((request) => {
    const primitives = readMesh(request);
    // Draco data may hold more than its accessors state.
    for (const primitive of primitives) {
      checkCount((vertices += (primitive?.positions.length ?? 0) / 3), LIMITS.vertices, 'vertices or more');
      checkCount(Math.ceil((indices += primitive?.indices.length ?? 0) / 3), LIMITS.triangles, 'triangles or more');
    }
    return primitives;
  });
  return { meshes, accessors: job.accessors.map((index) => readFloats(accessors[index])) };
}
