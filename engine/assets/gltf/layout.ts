// Checks what a file says of its binary data, before any of it is fetched or unpacked.
import type { GLTF } from '@gltf-transform/core';
import { formatBytes, LIMITS } from '../limits.ts';
import { meshoptOf, type MeshoptSpan } from './extensions/meshopt/view.ts';
import { ARRAY_TYPES, COMPONENTS } from './geometry/accessor.ts';
import { lookUp, wholeNumber, type Gltf, type Span } from './json.ts';

const componentBytes = (componentType: number): number => ARRAY_TYPES[componentType]?.BYTES_PER_ELEMENT;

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
  const elementBytes = componentBytes(accessor.componentType) * COMPONENTS[accessor.type];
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
    checkFits(sparse.indices, wholeNumber(sparse.count, name), componentBytes(sparse.indices.componentType));
    checkFits(sparse.values, sparse.count, elementBytes);
  }
  return count * elementBytes;
}
