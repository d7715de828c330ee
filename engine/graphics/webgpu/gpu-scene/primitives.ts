import { SharedPool } from '../../../core/shared-pool.ts';
import { perDevice } from '../device/per-device.ts';
import type { Primitive } from '../../../world/mesh.ts';
import { Detail } from '../../raster/scene/vertex-layout.ts';
import { DETAIL_BYTES, LATER_UV_BYTES, uploadMesh, type MeshBuffers } from '../../raster/scene/vertices.ts';

export interface GpuPrimitive extends MeshBuffers<GPUBuffer> {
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

const upload = (device: GPUDevice, primitive: Primitive): GpuPrimitive =>
  uploadMesh(primitive, (memory, isIndex) => {
    const { VERTEX, INDEX, STORAGE, COPY_DST, COPY_SRC } = GPUBufferUsage;
    const usage = (isIndex ? INDEX : VERTEX) | STORAGE | COPY_DST | COPY_SRC;
    const buffer = device.createBuffer({ label: 'mesh', size: memory.byteLength, usage });
    device.queue.writeBuffer(buffer, 0, memory);
    return buffer;
  });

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
