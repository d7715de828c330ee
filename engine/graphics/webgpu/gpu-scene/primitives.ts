import { SharedPool } from '../../../core/shared-pool.ts';
import { perDevice } from '../device/per-device.ts';
import type { Primitive } from '../../../world/mesh.ts';
import { Detail, LATER_UV_WORDS } from './vertex-layout.ts';

/** Positions stand alone, since shadows read nothing else. */
export interface GpuPrimitive {
  readonly positions: GPUBuffer;
  /** The normals are all zero if the primitive has none. */
  readonly normals: GPUBuffer;
  /** Texture coordinates, tangents and colours, if it has any of them. */
  readonly details: GPUBuffer | null;
  /** The byte of `details` at which the sets of texture coordinates after the second start, or 0 with none. */
  readonly laterUvs: number;
  /** Coarser levels of detail may come to follow the mesh's own, which then take another order. */
  indices: GPUBuffer;
  readonly indexFormat: GPUIndexFormat;
  readonly indexCount: number;
  /** Whether a skin or morph targets rewrite its positions. */
  readonly isPosed?: boolean;
  /** Set where it shares some of its buffers, in place of destroying them all. */
  readonly free?: () => void;
}

/** GPU skinning installs itself here when a model that bends is first played, so that other pages fetch none of it. */
export const posing: {
  /** Gives the buffers of a posed primitive, and nothing for any other. */
  upload?(device: GPUDevice, primitive: Primitive): GpuPrimitive | undefined;
  /** Brings all those buffers up to their poses. */
  update?(device: GPUDevice): void;
} = {};

const DETAIL_BYTES = 4 * Detail.length;
const LATER_UV_BYTES = 4 * LATER_UV_WORDS;

/** The buffers that instance.wgsl's vertex inputs come from. */
export const vertexLayouts = (hasDetails: boolean): GPUVertexBufferLayout[] => [
  { arrayStride: 4, stepMode: 'instance', attributes: [{ shaderLocation: 0, offset: 0, format: 'uint32' }] },
  { arrayStride: 12, attributes: [{ shaderLocation: 1, offset: 0, format: 'float32x3' }] },
  { arrayStride: 8, attributes: [{ shaderLocation: 2, offset: 0, format: 'snorm16x4' }] },
  ...(hasDetails ? [DETAIL_LAYOUT, LATER_UV_LAYOUT] : []),
];

const DETAIL_LAYOUT: GPUVertexBufferLayout = {
  arrayStride: DETAIL_BYTES,
  attributes: [
    { shaderLocation: 3, offset: 0, format: 'float32x4' },
    { shaderLocation: 4, offset: 4 * Detail.tangent, format: 'snorm8x4' },
    { shaderLocation: 5, offset: 4 * Detail.color, format: 'unorm16x4' },
  ],
};

const LATER_UV_LAYOUT: GPUVertexBufferLayout = {
  arrayStride: LATER_UV_BYTES,
  attributes: [
    { shaderLocation: 6, offset: 0, format: 'float32x4' },
    { shaderLocation: 7, offset: 16, format: 'float32x2' },
  ],
};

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

function upload(device: GPUDevice, primitive: Primitive): GpuPrimitive {
  const filled = (bytes: number, usage: GPUBufferUsageFlags, fill: (memory: ArrayBuffer) => void): GPUBuffer => {
    const memory = new ArrayBuffer(Math.ceil(bytes / 4) * 4);
    fill(memory);
    const buffer = device.createBuffer({
      label: 'mesh',
      size: memory.byteLength,
      usage: usage | GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST | GPUBufferUsage.COPY_SRC,
    });
    device.queue.writeBuffer(buffer, 0, memory);
    return buffer;
  };
  const { positions, indices } = primitive;
  const { VERTEX, INDEX } = GPUBufferUsage;
  const vertices = positions.length / 3;
  const laterBytes = primitive.uvs?.[2] ? LATER_UV_BYTES : 0;
  const Indices = vertices < 0xffff ? Uint16Array : Uint32Array;
  return {
    positions: filled(vertices * 12, VERTEX, (memory) => new Float32Array(memory).set(positions)),
    normals: filled(vertices * 8, VERTEX, (memory) => packNormals(primitive, memory)),
    details: hasDetails(primitive)
      ? filled(vertices * (DETAIL_BYTES + laterBytes), VERTEX, (memory) => packDetails(primitive, memory))
      : null,
    laterUvs: laterBytes && vertices * DETAIL_BYTES,
    indices: filled(indices.length * Indices.BYTES_PER_ELEMENT, INDEX, (memory) => new Indices(memory).set(indices)),
    indexFormat: Indices === Uint16Array ? 'uint16' : 'uint32',
    indexCount: indices.length,
  };
}

export const buffersOf = ({ positions, normals, details, indices }: GpuPrimitive): GPUBuffer[] =>
  details ? [positions, normals, details, indices] : [positions, normals, indices];

/** Shared by all the scenes of a page. */
export const primitivePool = perDevice(
  (device) =>
    new SharedPool<Primitive, GpuPrimitive>(
      (primitive) => posing.upload?.(device, primitive) ?? upload(device, primitive),
      (uploaded) => (uploaded.free ? uploaded.free() : buffersOf(uploaded).forEach((buffer) => buffer.destroy())),
    ),
);
