/** The squared sine of the least angle at which a tangent still gives a direction across its normal. */
const MIN_SQUARED_SINE = 1e-4;

/** Scales three numbers to unit length, or zeroes them and returns false. */
export function normalizeAt(values: Float32Array, at: number): boolean {
  const length = Math.sqrt(values[at] ** 2 + values[at + 1] ** 2 + values[at + 2] ** 2);
  const usable = length > 0 && length < Infinity;
  for (let c = at; c < at + 3; c++) values[c] = usable ? values[c] / length : 0;
  return usable;
}

/**
 * Normalises in place. An invalid tangent becomes four zeros, which leaves a triangle to its other corners, or
 * with none to its texture coordinates. If all are invalid, the primitive has none.
 */
export function normalizeTangents(tangents?: Float32Array, normals?: Float32Array): Float32Array | undefined {
  if (!tangents || !normals) return undefined;
  let any = false;
  for (let at = 0, from = 0; at < tangents.length; at += 4, from += 3) {
    const hand = normalizeAt(tangents, at) && Math.sign(tangents[at + 3]);
    let along = 0;
    for (let c = 0; c < 3; c++) along += tangents[at + c] * normals[from + c];
    if (hand && 1 - along * along > MIN_SQUARED_SINE) {
      tangents[at + 3] = hand;
      any = true;
    } else tangents.fill(0, at, at + 4);
  }
  return any ? tangents : undefined;
}
