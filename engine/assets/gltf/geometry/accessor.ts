// https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html#accessors
import type { GLTF } from '@gltf-transform/core';

export type ArrayType =
  | typeof Int8Array
  | typeof Uint8Array
  | typeof Int16Array
  | typeof Uint16Array
  | typeof Uint32Array
  | typeof Float32Array;
export type Components = InstanceType<ArrayType>;

/** The typed array for each `componentType`. */
export const ARRAY_TYPES: Record<number, ArrayType> = {
  5120: Int8Array,
  5121: Uint8Array,
  5122: Int16Array,
  5123: Uint16Array,
  5125: Uint32Array,
  5126: Float32Array,
};

/** The number of components in an element of each `type`. */
export const COMPONENTS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

/** The value that stands for 1 in each normalised `componentType`. */
const FULL_SCALE: Record<number, number> = { 5120: 127, 5121: 255, 5122: 32767, 5123: 65535 };

/** A buffer view's bytes, after any decompression. */
export interface View {
  readonly bytes: Uint8Array;
  /** It is 0 or absent when the elements are tightly packed. */
  readonly byteStride?: number;
}

/** A glTF accessor, with its components tightly packed in their stored type. */
export interface Accessor {
  readonly components: Components;
  /** The number of components in an element. */
  readonly size: number;
  /** The number of elements, which Draco data may make different from what the file states. */
  readonly count: number;
  /** The value that stands for 1, or 0 when the components are not normalised. */
  readonly fullScale: number;
}

export function createAccessor({ type, normalized, componentType }: GLTF.IAccessor, components: Components): Accessor {
  const size = COMPONENTS[type];
  return {
    components,
    size,
    count: components.length / size,
    fullScale: (normalized && FULL_SCALE[componentType]) || 0,
  };
}

/** `checkLayout` has made sure that the accessor fits its views. */
export function readAccessor(source: GLTF.IAccessor, views: readonly View[]): Accessor {
  const { bufferView, byteOffset, componentType, count, sparse } = source;
  const [Type, size] = [ARRAY_TYPES[componentType], COMPONENTS[source.type]];
  const components =
    bufferView === undefined ? new Type(count * size) : gather(views[bufferView], byteOffset, Type, size, count);
  if (sparse) {
    const { indices, values } = sparse;
    const IndexType = ARRAY_TYPES[indices.componentType];
    const places = gather(views[indices.bufferView], indices.byteOffset, IndexType, 1, sparse.count);
    const changed = gather(views[values.bufferView], values.byteOffset, Type, size, sparse.count);
    for (let i = 0; i < changed.length; i++) components[places[Math.floor(i / size)] * size + (i % size)] = changed[i];
  }
  return createAccessor(source, components);
}

/** An accessor's elements, or those listed in `kept`, as `size` floats each. A missing fourth is 1, as for alpha. */
export function readFloats(accessor: Accessor, size = accessor.size, kept?: Uint32Array): Float32Array {
  const { components, size: stride, fullScale } = accessor;
  const count = kept?.length ?? accessor.count;
  const floats = new Float32Array(count * size);
  for (let i = 0; i < count; i++) {
    const from = (kept ? kept[i] : i) * stride;
    for (let c = 0; c < size; c++) {
      if (c >= stride) floats[i * size + c] = c === 3 ? 1 : 0;
      else floats[i * size + c] = fullScale ? Math.max(components[from + c] / fullScale, -1) : components[from + c];
    }
  }
  return floats;
}

/** The index of the first NaN or infinity, or -1. */
export function firstNonFinite(values: Float32Array): number {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return i;
  return -1;
}

/** Copies as bytes, since a careless file does not align its components. */
function gather({ bytes, byteStride }: View, offset = 0, Type: ArrayType, size: number, count: number): Components {
  const length = size * Type.BYTES_PER_ELEMENT;
  const stride = byteStride || length;
  const packed = new Uint8Array(count * length);
  if (stride === length) packed.set(bytes.subarray(offset, offset + packed.length));
  else {
    for (let to = 0, from = offset; to < packed.length; from += stride)
      for (let byte = 0; byte < length; byte++) packed[to++] = bytes[from + byte];
  }
  return new Type(packed.buffer);
}
