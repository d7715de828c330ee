#import "../../raster/fullscreen.wgsl"
#import "./order.wgsl"

// A layer for each channel.
@group(0) @binding(0) var means: texture_2d_array<f32>;
@group(0) @binding(1) var<uniform> turnsDone: u32;
@group(0) @binding(2) var<uniform> preExposure: f32;

@fragment
fn show(in: Fullscreen) -> @location(0) vec4f {
  var pixel = vec2u(in.position.xy);
  // One that has no sample yet borrows from the corner of a square around it.
  for (var bit = 1u; bit < TILE && turnsDone < TURNS && turnOfPixel(pixel) >= turnsDone; bit *= 2u) {
    pixel &= vec2u(~bit);
  }
  let mean = vec3f(textureLoad(means, pixel, 0, 0).r, textureLoad(means, pixel, 1, 0).r, textureLoad(means, pixel, 2, 0).r);
  // The colour buffer holds half floats.
  return vec4f(min(mean * preExposure, vec3f(65000.0)), textureLoad(means, pixel, 3, 0).r);
}
