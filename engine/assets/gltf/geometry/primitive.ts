import type { GLTF } from '@gltf-transform/core';
import { boxOfPoints } from '../../../core/box.ts';
import type { Deformation, Vertices } from '../../../world/deformation.ts';
import type { Primitive } from '../../../world/mesh.ts';
import { firstNonFinite, readFloats, type Accessor } from './accessor.ts';
import { normalizeAt, normalizeTangents } from './normalize.ts';
import type { repairNormals, repairValues } from './repair.ts';
import { compact, DRAW_MODES, isList, listLength, TRIANGLES } from './topology.ts';
import type { unroll } from './unroll.ts';

const CORNERS = { points: 1, lines: 2, triangles: 3 };

/** Reads `size` floats for each vertex in use, from a primitive's attributes or from one of its morph targets. */
export type AttributeReader = (set: Record<string, number>, semantic: string, size: number) => Float32Array | undefined;

/** What is needed only for unusual data: invalid vertices, and strips, loops and fans. */
export interface Repairs {
  repairNormals: typeof repairNormals;
  repairValues: typeof repairValues;
  unroll: typeof unroll;
}

/** Puts the primitives of one mesh in the pose of its skin and its morph targets. */
export interface Poser {
  /** Adds the morph targets whose weights never change to one attribute. */
  morph(source: GLTF.IMeshPrimitive, read: AttributeReader, semantic: string, size: number, values: Float32Array): void;
  /** Poses the vertices in place, and returns what can pose them again, if anything can. */
  deform(source: GLTF.IMeshPrimitive, read: AttributeReader, vertices: Vertices): Deformation | undefined;
}

/** Returns `null` when there is nothing to draw. An error's message continues a sentence that names the mesh. */
export function readPrimitive(
  source: GLTF.IMeshPrimitive,
  accessors: readonly Accessor[],
  texCoords: readonly number[],
  repairs: () => Repairs,
  poser?: Poser,
): Primitive | null {
  const { attributes } = source;
  const topology = source.mode ?? TRIANGLES;
  const vertexCount = accessors[attributes.POSITION]?.count ?? 0;
  if (!vertexCount) return null;
  const stored = readIndices(accessors[source.indices ?? -1], vertexCount);
  const indices = isList(topology)
    ? stored.slice(0, listLength(topology, stored.length))
    : repairs().unroll(topology, stored);
  if (!indices.length) return null;
  const kept = compact(indices, vertexCount);

  const readStored: AttributeReader = (set, semantic, size) => {
    const accessor = accessors[set[semantic]];
    if (!accessor) return undefined;
    if (accessor.count > kept[kept.length - 1]) return readFloats(accessor, size, kept);
    throw new Error(`has ${accessor.count} values of ${semantic} for ${vertexCount} vertices`);
  };
  const read = (semantic: string, size: number): Float32Array | undefined => {
    const values = readStored(attributes, semantic, size);
    if (values) poser?.morph(source, readStored, semantic, size, values);
    return values;
  };

  const positions = read('POSITION', 3)!;
  const mode = DRAW_MODES[topology];
  const elements = { positions, indices, corners: CORNERS[mode] };
  const normalize = (normals?: Float32Array): Float32Array | undefined => {
    if (!normals) return undefined;
    const invalid = new Uint8Array(normals.length / 3).map((_, vertex) => Number(!normalizeAt(normals, 3 * vertex)));
    // With no valid normal at all, the primitive is shaded flat.
    if (!invalid.includes(0)) return undefined;
    if (invalid.includes(1)) repairs().repairNormals(normals, invalid, elements);
    return normals;
  };
  const readFinite = (semantic: string, size: number, fallback: number): Float32Array | undefined => {
    const values = read(semantic, size);
    if (values && firstNonFinite(values) >= 0) repairs().repairValues(values, size, elements, fallback);
    return values;
  };
  const normals = normalize(read('NORMAL', 3));
  const tangents = normals && normalizeTangents(read('TANGENT', 4), normals);
  const deformation = poser?.deform(source, readStored, { positions, normals, tangents });
  if (deformation) {
    normalize(normals);
    normalizeTangents(tangents, normals);
  }
  const bad = firstNonFinite(positions);
  if (bad >= 0) throw new Error(`has a position that is ${positions[bad]}, at vertex ${kept[Math.floor(bad / 3)]}`);

  const uvs = texCoords.map((set) => readFinite(`TEXCOORD_${set}`, 2, 0));
  // The first set that it has stands in for those that it lacks.
  const first = uvs.find(Boolean);
  return {
    mode,
    positions,
    indices,
    normals,
    tangents,
    deformation,
    uvs: first && (uvs.length > 2 || uvs[1] ? uvs.map((set) => set ?? first) : [first]),
    colors: readFinite('COLOR_0', 4, 1),
    bounds: boxOfPoints(positions),
  };
}

function readIndices(accessor: Accessor | undefined, vertexCount: number): Uint32Array {
  if (!accessor) return new Uint32Array(vertexCount).map((_, index) => index);
  const indices = new Uint32Array(accessor.components);
  for (let i = 0; i < indices.length; i++) {
    if (indices[i] < vertexCount) continue;
    throw new Error(
      `has the index ${accessor.components[i]}, which is out of range: there are ${vertexCount} vertices`,
    );
  }
  return indices;
}
