#import "../../../raster/fullscreen.wgsl"

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var trilinear: sampler;

// The viewport's size picks the level.
@fragment
fn copyImage(in: Fullscreen) -> @location(0) vec4f {
  return textureSample(image, trilinear, in.uv);
}
