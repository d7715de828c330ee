#import "../../passes/frame.wgsl"

// A pixel of the prepass is two words: its depth along the camera's axis, which is 0 for the sky, and a bearing.
// That holds its normal, and the sine of the angle from there to its triangle's.

struct Seen {
  position: vec3f,
  // On the eye's side, without its map.
  normal: vec3f,
  present: bool,
}

// A direction in 24 bits of the octahedral map, which hold the axes exactly, and a share in the other 8.
fn packBearing(direction: vec3f, share: f32) -> u32 {
  let v = direction / max(dot(abs(direction), vec3f(1.0)), 1e-30);
  let folded = select(v.xy, (1.0 - abs(v.yx)) * select(vec2f(-1.0), vec2f(1.0), v.xy >= vec2f(0.0)), v.z < 0.0);
  let steps = vec2u(folded * 2047.0 + 2047.5);
  return (steps.x << 20u) | (steps.y << 8u) | u32(saturate(share) * 255.0 + 0.5);
}

fn unpackBearing(word: u32) -> vec4f {
  let folded = (vec2f(vec2i(vec2u(word >> 20u, (word >> 8u) & 4095u))) - 2047.0) * (1.0 / 2047.0);
  let z = 1.0 - abs(folded.x) - abs(folded.y);
  let v = vec3f(folded + select(vec2f(-1.0), vec2f(1.0), folded >= vec2f(0.0)) * min(z, 0.0), z);
  return vec4f(v * inverseSqrt(dot(v, v)), f32(i32(word & 255u)) / 255.0);
}

// From the eye to what a pixel shows.
fn seenFromEye(pixel: vec2i, depth: u32) -> vec3f {
  return sightLine((vec2f(pixel) + 0.5) * frame.pixelSize) * bitcast<f32>(depth);
}

// In metres, at this depth.
fn pixelWidthAt(depth: f32) -> f32 {
  return 2.0 * length(frame.up) * frame.pixelSize.y * depth;
}

fn seenAt(surfaces: texture_2d<u32>, pixel: vec2u) -> Seen {
  let words = textureLoad(surfaces, pixel, 0);
  return Seen(frame.eye + seenFromEye(vec2i(pixel), words.x), unpackBearing(words.y).xyz, words.x != 0u);
}
