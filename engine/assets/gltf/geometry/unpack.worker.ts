import { messageOf } from '../../../core/errors.ts';
import * as mat4 from '../../../core/mat4.ts';
import type { Primitive } from '../../../world/mesh.ts';
import { checkCount, LIMITS } from '../../limits.ts';
import { serveJobs } from '../../../core/worker-pool.ts';
import type { Accessor } from './accessor.ts';
import { decoders } from './decoders.ts';
import { readFloats } from './floats.ts';
import type { GeometryJob, GeometryResult, MeshRequest, SkinPose } from './job.ts';
import { inverseBindsOf } from './palette.ts';
import { readPrimitive } from './primitive.ts';
import { readData, type GeometryData } from './read-data.ts';

serveJobs(async (job: GeometryJob): Promise<GeometryResult> => {
  const { accessors, meshes: sources } = await unpack(job);
  const total = { vertices: 0, indices: 0 };

  const readMesh = ({ mesh, label, weights, morphs, skin, texCoords }: MeshRequest): (Primitive | null)[] => {
    try {
      const palette = skin && jointPalette(skin, accessors);
      return sources[mesh].map((source, index) =>
        readPrimitive(source, { weights, morphs, palette, texCoords: texCoords[index] }),
      );
    } catch (error) {
      throw new Error(`${label} ${messageOf(error)}`, { cause: error });
    }
  };
  const meshes = job.meshes.map((request) => {
    const primitives = readMesh(request);
    // Draco data may hold more than its accessors state.
    for (const primitive of primitives) {
      checkCount((total.vertices += (primitive?.positions.length ?? 0) / 3), LIMITS.vertices, 'vertices or more');
      checkCount(
        Math.ceil((total.indices += primitive?.indices.length ?? 0) / 3),
        LIMITS.triangles,
        'triangles or more',
      );
    }
    return primitives;
  });
  return { meshes, accessors: job.accessors.map((index) => readFloats(accessors[index])) };
});

async function unpack(job: GeometryJob): Promise<GeometryData> {
  // A decoder that cannot start is no fault of the file.
  await Promise.all([decoders.draco, decoders.meshopt]);
  return readData(job).catch((error: unknown) => {
    const packing = job.json.extensionsUsed?.join(' or ') || 'geometry';
    throw new Error(`its ${packing} data is damaged (${messageOf(error)})`, { cause: error });
  });
}

function jointPalette({ joints, inverseBindMatrices }: SkinPose, accessors: readonly Accessor[]): mat4.Mat4[] {
  const stored = inverseBindMatrices === undefined ? undefined : readFloats(accessors[inverseBindMatrices]);
  return inverseBindsOf(joints.length, stored).map((inverse, index) => mat4.multiply([], joints[index], inverse));
}
