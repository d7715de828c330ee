import wasm from 'draco3dgltf/draco_decoder_gltf.wasm?base64';
import { decodeBase64 } from '../../../core/inlined.ts';
import type { ArrayType, Components } from './accessor.ts';
import { decoders, type DracoMesh } from './decoders.ts';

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
    corners: () =>
      copyOut(Uint32Array, mesh.num_faces() * 3, (bytes, to) => decoder.GetTrianglesUInt32Array(mesh, bytes, to)),
  };
}

decoders.draco = DracoDecoderModule({ wasmBinary: decodeBase64(wasm) }).then((draco) => (bytes, use) => {
  const [decoder, mesh] = [new draco.Decoder(), new draco.Mesh()];
  try {
    const status = decoder.DecodeArrayToMesh(bytes, bytes.length, mesh);
    if (!status.ok()) throw new Error(status.error_msg());
    use(reader(draco, decoder, mesh));
  } finally {
    draco.destroy(mesh);
    draco.destroy(decoder);
  }
});
// The job that awaits it reports a failure.
decoders.draco.catch(() => {});
