// The words of the texels of a probe's octahedral map.
#import "../../../probes/octahedral-map.wgsl"
#import "../../../probes/weights.wgsl"
#import "../packed-light.wgsl"

// The four texels that meet at a corner. Past an edge of the map lies the same edge, reversed.
fn texelsAround(corner: vec2i) -> vec4u {
  let x = corner.x - vec4i(1, 0, 1, 0);
  let y = corner.y - vec4i(1, 1, 0, 0);
  let column = clamp(x, vec4i(0), vec4i(15));
  let row = clamp(y, vec4i(0), vec4i(15));
  return vec4u(select(row, 15 - row, column != x) * 16 + select(column, 15 - column, row != y));
}

// The texel at a place in the order in which rays are dealt. Each row starts elsewhere, so that a few rays spread well.
fn dealtTexel(index: u32) -> u32 {
  return (index & 0xf0u) | ((index + 7u * (index >> 4u)) & 15u);
}

fn brightness(light: vec3f) -> f32 {
  return dot(light, vec3f(1.0 / 3.0));
}

const DEPTH_UNITS = vec3f(FARTHEST / 4095.0, FARTHEST / 4095.0, 1.0 / 255.0);

// The mean depth, its standard deviation, and the share of rays that reach the sky.
fn unpackDepth(word: u32) -> vec3f {
  return vec3f(vec3i((vec3u(word) >> vec3u(0u, 12u, 24u)) & vec3u(4095u))) * DEPTH_UNITS;
}

fn packDepth(depth: vec3f) -> u32 {
  let bits = vec3u(min(vec3i(depth / DEPTH_UNITS + 0.5), vec3i(4095, 4095, 255))) << vec3u(0u, 12u, 24u);
  return bits.x | bits.y | bits.z;
}

// Ten bits a channel.
fn packAlbedo(albedo: vec3f) -> u32 {
  let bits = vec3u(vec3i(saturate(albedo) * 1023.0 + 0.5)) << vec3u(0u, 10u, 20u);
  return bits.x | bits.y | bits.z;
}

fn unpackAlbedo(word: u32) -> vec3f {
  return vec3f(vec3i((vec3u(word) >> vec3u(0u, 10u, 20u)) & vec3u(1023u))) / 1023.0;
}
