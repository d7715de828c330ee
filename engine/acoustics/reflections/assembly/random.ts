let state: u32 = 0;

/** MurmurHash3's finaliser. */
export function scramble(bits: u32): u32 {
  bits = (bits ^ (bits >> 16)) * 0x85ebca6b;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35;
  return bits ^ (bits >> 16);
}

export function reseed(seed: u32): void {
  state = scramble(seed);
}

/** As a number in [0, 1). */
export function fraction(bits: u32): f32 {
  return <f32>(<i32>(bits >> 8)) * (1 / <f32>0x1000000);
}

export function random(): f32 {
  state += 0x9e3779b9;
  return fraction(inline.always(scramble(state)));
}
