/** One new typed array that holds all the parts, in order. */
export function concatenate<Whole extends Uint8Array | Float32Array>(
  Type: new (length: number) => Whole,
  parts: readonly ArrayLike<number>[],
): Whole {
  const whole = new Type(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
