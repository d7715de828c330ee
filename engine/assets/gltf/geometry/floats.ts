import type { Accessor } from '@gltf-transform/core';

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

/** Makes the first three of every `stride` numbers a unit vector. Returns false when none of them has a direction. */
export function normalizeEach(values: Float32Array, stride: number): boolean {
  let anyDirection = false;
  for (let at = 0; at < values.length; at += stride) {
    const length = Math.sqrt(values[at] ** 2 + values[at + 1] ** 2 + values[at + 2] ** 2);
    const usable = length > 0 && length < Infinity;
    anyDirection ||= usable;
    // Exporters write zeros or NaN for the corners of triangles with no area, where any direction will do.
    for (let c = 0; c < 3; c++) values[at + c] = usable ? values[at + c] / length : Number(c === 1);
  }
  return anyDirection;
}
