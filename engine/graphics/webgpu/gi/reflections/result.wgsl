// What the forward pass reads of a texel: its light, and a word by which a fragment knows it for its own. That has its
// depth's key, or 0, over its normal and its roughness.
#import "./gloss.wgsl"

fn resultKey(depth: f32, normal: vec3f, roughness: f32) -> u32 {
  let packed = packOctahedral(normal, 0.0);
  return (depthKey(depth) << 16u) | ((packed >> 27u) << 11u) | (((packed >> 15u) & 31u) << 6u) | min(u32(roughness * 128.0), 63u);
}

// With its roughness.
fn resultNormal(key: u32) -> vec4f {
  return vec4f(unpackOctahedral((((key >> 11u) & 31u) << 27u) | (((key >> 6u) & 31u) << 15u) | 0x4004000u).xyz, f32(key & 63u) / 128.0);
}
