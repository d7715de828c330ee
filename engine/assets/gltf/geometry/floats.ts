import type { Accessor } from './accessor.ts';

/** What stands for 1 in each normalised component type. */
const FULL_SCALE: Record<number, number> = { 5120: 127, 5121: 255, 5122: 32767, 5123: 65535 };

/** An accessor's elements, or those listed in `kept`, as `size` floats each. A missing fourth is 1, as for alpha. */
export function readFloats(accessor: Accessor, size = accessor.getElementSize(), kept?: Uint32Array): Float32Array {
  const source = accessor.getArray() ?? [];
  const stride = accessor.getElementSize();
  const fullScale = (accessor.getNormalized() && FULL_SCALE[accessor.getComponentType()]) || 0;
  const count = kept?.length ?? accessor.getCount();
  const floats = new Float32Array(count * size);
  for (let i = 0; i < count; i++) {
    const from = (kept ? kept[i] : i) * stride;
    for (let c = 0; c < size; c++) {
      if (c >= stride) floats[i * size + c] = c === 3 ? 1 : 0;
      else floats[i * size + c] = fullScale ? Math.max(source[from + c] / fullScale, -1) : source[from + c];
    }
  }
  return floats;
}

/** The index of the first NaN or infinity, or -1. */
export function firstNonFinite(values: Float32Array): number {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return i;
  return -1;
}
