// Light in one word: 9, 9 and 8 bits of colour under a shared exponent. Its 6 bits span starlight to the sun's own
// disc, so what is stored needs no exposure.
const BRIGHTEST_PACKED = 4e9;
const PACKED_SHIFTS = vec3u(0u, 9u, 18u);
const PACKED_STEPS = vec3f(1.0, 1.0, 2.0);
const PACKED_MASKS = vec3u(511u, 511u, 255u);

fn unpackLight(word: u32) -> vec3f {
  return vec3f(vec3i((vec3u(word) >> PACKED_SHIFTS) & PACKED_MASKS)) * PACKED_STEPS * bitcast<f32>(((word >> 26u) + 87u) << 23u);
}

// A `rounding` of 0.5 gives the nearest step. An average that moves by less than a step needs a random one.
fn packLight(light: vec3f, rounding: f32) -> u32 {
  let bounded = clamp(light, vec3f(0.0), vec3f(BRIGHTEST_PACKED));
  let exponent = max(bitcast<u32>(max(max(bounded.r, bounded.g), bounded.b) * (256.0 / 255.0)) >> 23u, 95u) - 95u;
  let steps = vec3i(bounded * bitcast<f32>((167u - exponent) << 23u) / PACKED_STEPS + rounding);
  let bits = min(vec3u(steps), PACKED_MASKS) << PACKED_SHIFTS;
  return bits.x | bits.y | bits.z | (exponent << 26u);
}
