// A direction in 24 bits of the octahedral map (Cigolle et al., "A survey of efficient representations for independent
// unit vectors", 2014), which hold the axes exactly, and a share in the other 8.
fn packOctahedral(direction: vec3f, share: f32) -> u32 {
  let v = direction / max(dot(abs(direction), vec3f(1.0)), 1e-30);
  let folded = select(v.xy, (1.0 - abs(v.yx)) * select(vec2f(-1.0), vec2f(1.0), v.xy >= vec2f(0.0)), v.z < 0.0);
  let steps = vec2u(folded * 2047.0 + 2047.5);
  return (steps.x << 20u) | (steps.y << 8u) | u32(saturate(share) * 255.0 + 0.5);
}

fn unpackOctahedral(word: u32) -> vec4f {
  let folded = (vec2f(vec2i(vec2u(word >> 20u, (word >> 8u) & 4095u))) - 2047.0) * (1.0 / 2047.0);
  let z = 1.0 - abs(folded.x) - abs(folded.y);
  let v = vec3f(folded + select(vec2f(-1.0), vec2f(1.0), folded >= vec2f(0.0)) * min(z, 0.0), z);
  return vec4f(v * inverseSqrt(dot(v, v)), f32(i32(word & 255u)) / 255.0);
}
