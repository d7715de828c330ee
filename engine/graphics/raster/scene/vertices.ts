// How a primitive's vertices are packed for a GPU.
import type { Primitive } from '../../../world/mesh.ts';
import { Detail, LATER_UV_WORDS } from './vertex-layout.ts';

/** Positions stand alone, since shadows read nothing else. */
export interface MeshBuffers<Buffer> {
  readonly positions: Buffer;
  /** The normals are all zero if the primitive has none. */
  readonly normals: Buffer;
  /** Texture coordinates, tangents and colours, if it has any of them. */
  readonly details: Buffer | null;
  /** The byte of `details` at which the sets of texture coordinates after the second start, or 0 with none. */
  readonly laterUvs: number;
  /** Coarser levels of detail may come to follow the mesh's own, which then take another order. */
  indices: Buffer;
  readonly indexFormat: 'uint16' | 'uint32';
  readonly indexCount: number;
}

export const DETAIL_BYTES = 4 * Detail.length;
export const LATER_UV_BYTES = 4 * LATER_UV_WORDS;

export const hasDetails = ({ uvs, colors, tangents }: Primitive): boolean => Boolean(uvs?.length || colors || tangents);

function packNormals({ normals }: Primitive, memory: ArrayBuffer): void {
  if (!normals) return;
  const out = new Int16Array(memory);
  for (let from = 0, to = 0; from < normals.length; from += 3, to += 4) {
    const scale = 32767 / (Math.sqrt(normals[from] ** 2 + normals[from + 1] ** 2 + normals[from + 2] ** 2) || 1);
    for (let axis = 0; axis < 3; axis++) out[to + axis] = Math.round(normals[from + axis] * scale);
  }
}

function packDetails({ positions, uvs = [], tangents, colors }: Primitive, memory: ArrayBuffer): void {
  const [floats, bytes, shorts] = [new Float32Array(memory), new Int8Array(memory), new Uint16Array(memory)];
  const [first, second = first] = uvs as (Float32Array | undefined)[];
  for (let vertex = 0, at = 0; vertex < positions.length / 3; vertex++, at += DETAIL_BYTES) {
    for (let i = 0; i < 4; i++) {
      floats[at / 4 + i] = (i < 2 ? first : second)?.[2 * vertex + (i & 1)] ?? 0;
      bytes[at + 4 * Detail.tangent + i] = Math.round(Math.max(-1, Math.min(tangents?.[4 * vertex + i] ?? 0, 1)) * 127);
      shorts[at / 2 + 2 * Detail.color + i] = Math.round(
        Math.max(0, Math.min(colors?.[4 * vertex + i] ?? 1, 1)) * 65535,
      );
    }
  }
  const start = ((positions.length / 3) * DETAIL_BYTES) / 4;
  uvs.slice(2, 5).forEach((set, later) => {
    for (let i = 0; i < set.length; i++) floats[start + ((i >> 1) * LATER_UV_BYTES) / 4 + 2 * later + (i & 1)] = set[i];
  });
}

/** `create` makes a buffer that holds these bytes. */
export function uploadMesh<Buffer>(
  primitive: Primitive,
  create: (memory: ArrayBuffer, isIndex?: boolean) => Buffer,
): MeshBuffers<Buffer> {
  const filled = (bytes: number, fill: (memory: ArrayBuffer) => void, isIndex?: boolean): Buffer => {
    const memory = new ArrayBuffer(Math.ceil(bytes / 4) * 4);
    fill(memory);
    return create(memory, isIndex);
  };
  const { positions, indices } = primitive;
  const vertices = positions.length / 3;
  const laterBytes = primitive.uvs?.[2] ? LATER_UV_BYTES : 0;
  const Indices = vertices < 0xffff ? Uint16Array : Uint32Array;
  return {
    positions: filled(vertices * 12, (memory) => new Float32Array(memory).set(positions)),
    normals: filled(vertices * 8, (memory) => packNormals(primitive, memory)),
    details: hasDetails(primitive)
      ? filled(vertices * (DETAIL_BYTES + laterBytes), (memory) => packDetails(primitive, memory))
      : null,
    laterUvs: laterBytes && vertices * DETAIL_BYTES,
    indices: filled(indices.length * Indices.BYTES_PER_ELEMENT, (memory) => new Indices(memory).set(indices), true),
    indexFormat: Indices === Uint16Array ? 'uint16' : 'uint32',
    indexCount: indices.length,
  };
}
