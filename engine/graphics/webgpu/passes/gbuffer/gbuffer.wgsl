#import "../frame.wgsl"

// A texel of the G-buffer's first texture is two words. The first is its depth along the camera's axis, or 0 for the
// sky. The second packs its normal with the sine of the angle from there to its triangle's.

struct GBufferTexel {
  position: vec3f,
  // On the eye's side, without its map.
  normal: vec3f,
  present: bool,
}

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

// From the eye to what a pixel shows, given its first word.
fn seenFromEye(pixel: vec2i, depth: u32) -> vec3f {
  return unproject((vec2f(pixel) + 0.5) * frame.pixelSize, bitcast<f32>(depth));
}

fn gBufferAt(gBuffer: texture_2d<u32>, pixel: vec2u) -> GBufferTexel {
  let words = textureLoad(gBuffer, pixel, 0);
  return GBufferTexel(frame.eye + seenFromEye(vec2i(pixel), words.x), unpackOctahedral(words.y).xyz, words.x != 0u);
}
