// A layer's gloss buffer: the surfaces whose reflections are traced, and those that such rays meet on the screen.
// A texel is its depth, or 0; its outer layer's normal and roughness; its colour and metalness; and its triangle's
// normal, under a byte that is 0 or else its `specular`.
#import "../../../raster/frame.wgsl"
#import "../../passes/gbuffer/octahedral.wgsl"
#import "../constants.ts" as constants

// A depth in 16 bits that wrap round, each step being 0.05 to 0.1% of it. It is never 0.
fn depthKey(depth: f32) -> u32 {
  return max((bitcast<u32>(depth) >> 13u) & 0xffffu, 1u);
}

// About the share by which two depths differ.
fn keysApart(a: u32, b: u32) -> f32 {
  return abs(f32(i32((a - b) << 16u) >> 16u)) / 1400.0;
}

fn tracedShare(roughness: f32) -> f32 {
  return 1.0 - smoothstep(constants::ALL_TRACED, constants::ROUGHEST_TRACED, roughness);
}

// The radians that a pixel takes in. In a parallel projection, as seen from its own depth.
fn pixelAngleAt(depth: f32) -> f32 {
  return pixelWidthAt(depth) / depth;
}
