/** Returns `between(low, high)`. Seeded, so that the files come out the same each time. */
export function seeded(seed) {
  let state = Math.imul(seed, 2654435761);
  return (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * state) / 2 ** 32;
  };
}
