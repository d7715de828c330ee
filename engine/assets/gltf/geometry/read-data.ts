// Turns a file's buffers into accessors. A general glTF library would be a sixth of all that a page with a model fetches.
import type { GLTF } from '@gltf-transform/core';
import { extensionOf } from '../json.ts';
import { meshoptOf, type Span } from '../layout.ts';
import { Accessor, arrayTypeOf, type View } from './accessor.ts';
import { decoders, type DracoMesh } from './decoders.ts';
import { DRACO, type GeometryJob } from './job.ts';
import { TRIANGLES } from './topology.ts';

/** The accessors of a primitive, or of one of its morph targets. */
export interface Attributes {
  getAttribute(semantic: string): Accessor | null;
}

export interface SourcePrimitive extends Attributes {
  getMode(): number;
  getIndices(): Accessor | null;
  listTargets(): Attributes[];
}

export interface GeometryData {
  readonly accessors: readonly Accessor[];
  readonly meshes: readonly (readonly SourcePrimitive[])[];
}

interface DracoExtension {
  bufferView: number;
  /** Draco's own id for each semantic. */
  attributes: Record<string, number>;
}

export async function readData({ json, buffers }: GeometryJob): Promise<GeometryData> {
  const [draco, meshopt] = [await decoders.draco, await decoders.meshopt];
  const { accessors: sources = [], bufferViews = [], meshes = [] } = json;
  const bytesOf = ({ buffer, byteOffset = 0, byteLength }: Span): Uint8Array =>
    buffers[buffer]!.subarray(byteOffset, byteOffset + byteLength);
  const views = bufferViews.map((view): View => {
    const packed = meshoptOf(view);
    return { bytes: packed ? meshopt!(bytesOf(packed), packed) : bytesOf(view), byteStride: view.byteStride };
  });
  const accessors = sources.map((source) => Accessor.read(source, (index) => views[index]));

  const decode = (primitive: GLTF.IMeshPrimitive, { attributes }: DracoExtension, mesh: DracoMesh): void => {
    for (const [semantic, id] of Object.entries(attributes)) {
      const index = primitive.attributes[semantic];
      const source = sources[index];
      if (source) accessors[index] = new Accessor(source, mesh.attribute(id, arrayTypeOf(source.componentType)));
    }
    const { indices } = primitive;
    if (indices !== undefined) accessors[indices] = new Accessor(sources[indices], mesh.corners());
  };
  // Primitives may share their Draco data, which is decoded once.
  const users = new Map<number, [GLTF.IMeshPrimitive, DracoExtension][]>();
  for (const primitive of meshes.flatMap(({ primitives }) => primitives)) {
    const packed = extensionOf<DracoExtension>(primitive, DRACO);
    if (packed) users.set(packed.bufferView, [...(users.get(packed.bufferView) ?? []), [primitive, packed]]);
  }
  for (const [view, primitives] of users)
    draco!(views[view].bytes, (mesh) => primitives.forEach(([primitive, packed]) => decode(primitive, packed, mesh)));

  const attributesOf = (set: Record<string, number>): Attributes => ({
    getAttribute: (semantic) => accessors[set[semantic]] ?? null,
  });
  const primitiveOf = ({ attributes, indices, mode, targets }: GLTF.IMeshPrimitive): SourcePrimitive => ({
    ...attributesOf(attributes),
    getMode: () => mode ?? TRIANGLES,
    getIndices: () => accessors[indices ?? -1] ?? null,
    listTargets: () => targets?.map(attributesOf) ?? [],
  });
  return { accessors, meshes: meshes.map(({ primitives }) => primitives.map(primitiveOf)) };
}
