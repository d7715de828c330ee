// Checks what a file says of its binary data, before any of it is fetched or unpacked.
import type { GLTF } from '@gltf-transform/core';
import { formatBytes, LIMITS } from '../limits.ts';
import { extensionOf, lookUp, wholeNumber, type Gltf } from './json.ts';

/** A stretch of a buffer. */
export interface Span {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

export interface MeshoptSpan extends Span {
  count: number;
  byteStride: number;
  mode: string;
  filter?: string;
}

const COMPONENT_BYTES: Record<number, number> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 };
export const COMPONENTS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

export const meshoptOf = (view: GLTF.IBufferView): MeshoptSpan | undefined =>
  extensionOf(view, 'EXT_meshopt_compression') ?? extensionOf(view, 'KHR_meshopt_compression');

/** Returns the buffers that hold data: those that only stand in for compressed ones are left out. */
export function checkLayout(json: Gltf): Set<number> {
  const buffers = new Set<number>();
  let unpackedBytes = 0;
  json.bufferViews?.forEach((view, index) => {
    const name = `buffer view ${index}`;
    const packed = meshoptOf(view);
    const { buffer, byteOffset = 0, byteLength }: Span = packed ?? view;
    const end = wholeNumber(byteOffset, `the offset of ${name}`) + wholeNumber(byteLength, `the length of ${name}`);
    if (!(end <= lookUp(json.buffers, buffer, 'buffer').byteLength)) {
      throw new Error(`${name} runs past the end of buffer ${buffer}`);
    }
    buffers.add(buffer);
    if (packed) unpackedBytes += unpackedLength(packed);
  });
  checkBytes([...buffers].reduce((sum, index) => sum + lookUp(json.buffers, index, 'buffer').byteLength, 0));
  checkBytes(unpackedBytes);
  checkBytes((json.accessors ?? []).reduce((sum, accessor, index) => sum + checkAccessor(json, accessor, index), 0));
  return buffers;
}

const unpackedLength = ({ count, byteStride }: MeshoptSpan): number =>
  wholeNumber(count, 'a meshopt count') * wholeNumber(byteStride, 'a meshopt stride');

function checkBytes(bytes: number): void {
  if (bytes <= LIMITS.modelBytes) return;
  throw new Error(`its data comes to ${formatBytes(bytes)}, over the limit of ${formatBytes(LIMITS.modelBytes)}`);
}

/** Returns its size in bytes. */
function checkAccessor(json: Gltf, accessor: GLTF.IAccessor, index: number): number {
  const name = `accessor ${index}`;
  const elementBytes = COMPONENT_BYTES[accessor.componentType] * COMPONENTS[accessor.type];
  if (!elementBytes) throw new Error(`${name} has the unknown type ${accessor.type} of ${accessor.componentType}`);

  const checkFits = (place: { bufferView?: number; byteOffset?: number }, count: number, size: number): void => {
    const view = lookUp(json.bufferViews, place.bufferView, 'buffer view');
    const packed = meshoptOf(view);
    const stride = wholeNumber(view.byteStride || size, `the stride of ${name}`);
    const end = wholeNumber(place.byteOffset ?? 0, `the offset of ${name}`) + stride * (count - 1) + size;
    if (!(end <= (packed ? unpackedLength(packed) : view.byteLength))) {
      throw new Error(`${name} runs past the end of buffer view ${place.bufferView}`);
    }
  };
  const count = wholeNumber(accessor.count, `the count of ${name}`);
  if (accessor.bufferView !== undefined) checkFits(accessor, count, elementBytes);
  const { sparse } = accessor;
  if (sparse) {
    checkFits(sparse.indices, wholeNumber(sparse.count, name), COMPONENT_BYTES[sparse.indices.componentType]);
    checkFits(sparse.values, sparse.count, elementBytes);
  }
  return count * elementBytes;
}
