// One stream of numbers for all of a thread's tracers. It is drawn from too often to go through a closure.
const state = new Int32Array(1);

export function seed(value: number): void {
  state[0] = Math.imul(value, 0x2c1b3c6d) | 1;
}

/** From 0 up to 1, by Marsaglia's xorshift, with a multiplication to hide its structure. */
export function random(): number {
  let bits = state[0];
  bits ^= bits << 13;
  bits ^= bits >>> 17;
  state[0] = bits ^= bits << 5;
  return (Math.imul(bits, 0x85ebca6b) >>> 2) / 2 ** 30;
}
