// What a shader binds to read the probes, and to ask for those that are missing. Its own bindings follow, from 5.
#import "../../../raster/sky/sky.wgsl"
#import "./lattice.wgsl"
#import "./tiles.wgsl"

@group(2) @binding(0) var<uniform> gi: Gi;
@group(2) @binding(1) var<storage> grid: array<u32>;
@group(2) @binding(2) var<storage, read_write> stamps: array<Stamps>;
@group(2) @binding(3) var probeDepths: texture_2d<f32>;
@group(2) @binding(4) var probeLights: texture_2d<f32>;

// The mean depth and its deviation, in spacings, and the share of sky. `place` is from `mapPlace`. A material may use
// all the samplers that WebGPU promises but the frame's, so this one is borrowed.
fn depthIn(slot: u32, place: vec2f) -> vec3f {
  let uv = (vec2f(tileOf(slot) * DEPTH_TILE) + 1.0 + place) * gi.atlasTexels.xy;
  return textureSampleLevel(probeDepths, skySampler, uv, 0.0).xyz * vec3f(FARTHEST, FARTHEST, 1.0);
}

fn lightIn(slot: u32, which: i32, place: vec2f) -> vec3f {
  let uv = (vec2f(lightTileCorner(slot, which)) + 0.5 + place * (f32(LIGHT_TILE - 1) / f32(ROWS))) * gi.atlasTexels.zw;
  let texel = textureSampleLevel(probeLights, skySampler, uv, 0.0);
  return texel.rgb * bitcast<f32>(i32(texel.a + (127.5 - EXPONENT_BIAS)) << 23u);
}

// Whether any probe has been traced.
fn hasProbes() -> bool {
  return textureLoad(probeLights, vec2i(0), 0).a > 0.0;
}
