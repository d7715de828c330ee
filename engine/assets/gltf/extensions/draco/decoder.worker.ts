import type { GLTF } from '@gltf-transform/core';
import wasm from 'draco3dgltf/draco_decoder_gltf.wasm?base64';
import { decodeBase64 } from '../../../../core/inlined.ts';
import {
  ARRAY_TYPES,
  createAccessor,
  type Accessor,
  type ArrayType,
  type Components,
} from '../../geometry/accessor.ts';
import { decoders } from '../../geometry/decoders.ts';
import type { Gltf } from '../../json.ts';
import { dracoOf } from './primitive.ts';

interface DracoMesh {
  /** Every vertex's components of the attribute that has this id. */
  attribute(id: number, Type: ArrayType): Components;
  /** Three vertex indices for each triangle. */
  indices(): Components;
}

interface Mesh {
  num_points(): number;
  num_faces(): number;
}

interface Attribute {
  /** 0 when there is no such attribute. */
  ptr: number;
  num_components(): number;
}

interface Decoder {
  DecodeArrayToMesh(bytes: Uint8Array, length: number, mesh: Mesh): { ok(): boolean; error_msg(): string };
  GetAttributeByUniqueId(mesh: Mesh, id: number): Attribute;
  GetAttributeDataArrayForAllPoints(mesh: Mesh, of: Attribute, type: number, bytes: number, to: number): boolean;
  GetTrianglesUInt32Array(mesh: Mesh, bytes: number, to: number): boolean;
}

type DataType = `DT_${'INT8' | 'UINT8' | 'INT16' | 'UINT16' | 'UINT32' | 'FLOAT32'}`;

interface Draco extends Record<DataType, number> {
  Decoder: new () => Decoder;
  Mesh: new () => Mesh;
  HEAPU8: Uint8Array<ArrayBuffer>;
  _malloc(bytes: number): number;
  _free(address: number): void;
  destroy(object: object): void;
}

/** Defined by the decoder's own script, which runs ahead of this one. */
declare const DracoDecoderModule: (options: { wasmBinary: Uint8Array }) => Promise<Draco>;

function reader(draco: Draco, decoder: Decoder, mesh: Mesh): DracoMesh {
  const copyOut = (Type: ArrayType, count: number, write: (bytes: number, to: number) => boolean): Components => {
    const bytes = count * Type.BYTES_PER_ELEMENT;
    const address = draco._malloc(bytes);
    try {
      if (!address || !write(bytes, address)) throw new Error('its values could not be read');
      return new Type(draco.HEAPU8.slice(address, address + bytes).buffer);
    } finally {
      draco._free(address);
    }
  };
  return {
    attribute(id, Type) {
      const attribute = decoder.GetAttributeByUniqueId(mesh, id);
      if (!attribute.ptr) throw new Error(`it has no attribute ${id}`);
      const type = draco[`DT_${Type.name.replace('Array', '').toUpperCase()}` as DataType];
      return copyOut(Type, mesh.num_points() * attribute.num_components(), (bytes, to) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, bytes, to),
      );
    },
    indices: () =>
      copyOut(Uint32Array, mesh.num_faces() * 3, (bytes, to) => decoder.GetTrianglesUInt32Array(mesh, bytes, to)),
  };
}

/** The mesh lasts until `use` returns. */
function decode(draco: Draco, bytes: Uint8Array, use: (mesh: DracoMesh) => void): void {
  const [decoder, mesh] = [new draco.Decoder(), new draco.Mesh()];
  try {
    const status = decoder.DecodeArrayToMesh(bytes, bytes.length, mesh);
    if (!status.ok()) throw new Error(status.error_msg());
    use(reader(draco, decoder, mesh));
  } finally {
    draco.destroy(mesh);
    draco.destroy(decoder);
  }
}

function replaceAccessors(json: Gltf, primitive: GLTF.IMeshPrimitive, mesh: DracoMesh, accessors: Accessor[]): void {
  const { accessors: sources = [] } = json;
  for (const [semantic, id] of Object.entries(dracoOf(primitive)!.attributes)) {
    const index = primitive.attributes[semantic];
    const source = sources[index];
    if (source) accessors[index] = createAccessor(source, mesh.attribute(id, ARRAY_TYPES[source.componentType]));
  }
  const { indices } = primitive;
  if (indices !== undefined) accessors[indices] = createAccessor(sources[indices], mesh.indices());
}

decoders.draco = DracoDecoderModule({ wasmBinary: decodeBase64(wasm) }).then((draco) => (json, views, accessors) => {
  // Primitives may share their Draco data, which is decoded once.
  const byView = new Map<number, GLTF.IMeshPrimitive[]>();
  for (const primitive of json.meshes?.flatMap(({ primitives }) => primitives) ?? []) {
    const view = dracoOf(primitive)?.bufferView;
    if (view !== undefined && !byView.get(view)?.push(primitive)) byView.set(view, [primitive]);
  }
  for (const [view, primitives] of byView) {
    decode(draco, views[view].bytes, (mesh) => {
      for (const primitive of primitives) replaceAccessors(json, primitive, mesh, accessors);
    });
  }
});
// The job that awaits it reports a failure.
decoders.draco.catch(() => {});
