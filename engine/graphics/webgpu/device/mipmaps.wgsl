#import "../../raster/fullscreen.wgsl"

@group(0) @binding(0) var larger: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

@fragment
fn halve(in: Fullscreen) -> @location(0) vec4f {
  return textureSampleLevel(larger, bilinear, in.uv, 0.0);
}
