import type { GLTF } from '@gltf-transform/core';
import { COMPONENTS } from '../layout.ts';

const ARRAYS = {
  5120: Int8Array,
  5121: Uint8Array,
  5122: Int16Array,
  5123: Uint16Array,
  5125: Uint32Array,
  5126: Float32Array,
};

export type ArrayType = (typeof ARRAYS)[keyof typeof ARRAYS];
export type Components = InstanceType<ArrayType>;

export const arrayTypeOf = (componentType: number): ArrayType => ARRAYS[componentType as keyof typeof ARRAYS];

/** A buffer view's bytes, unpacked. */
export interface View {
  readonly bytes: Uint8Array;
  /** 0 or absent when its elements lie end to end. */
  readonly byteStride?: number;
}

/** A glTF accessor, with its components end to end as they are stored. */
export class Accessor {
  constructor(
    private readonly source: GLTF.IAccessor,
    private readonly components: Components,
  ) {}

  /** `checkLayout` has made sure that it fits its views. */
  static read(source: GLTF.IAccessor, viewAt: (index: number) => View): Accessor {
    const { bufferView, byteOffset, componentType, count, sparse } = source;
    const [Type, size] = [arrayTypeOf(componentType), COMPONENTS[source.type]];
    const components =
      bufferView === undefined ? new Type(count * size) : gather(viewAt(bufferView), byteOffset, Type, size, count);
    if (sparse) {
      const { indices, values } = sparse;
      const IndexType = arrayTypeOf(indices.componentType);
      const places = gather(viewAt(indices.bufferView), indices.byteOffset, IndexType, 1, sparse.count);
      const changed = gather(viewAt(values.bufferView), values.byteOffset, Type, size, sparse.count);
      for (let i = 0; i < changed.length; i++)
        components[places[Math.floor(i / size)] * size + (i % size)] = changed[i];
    }
    return new Accessor(source, components);
  }

  getArray(): Components {
    return this.components;
  }

  /** Draco data may hold another number of elements than the file states. */
  getCount(): number {
    return this.components.length / this.getElementSize();
  }

  getElementSize(): number {
    return COMPONENTS[this.source.type];
  }

  getComponentType(): number {
    return this.source.componentType;
  }

  getNormalized(): boolean {
    return Boolean(this.source.normalized);
  }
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
