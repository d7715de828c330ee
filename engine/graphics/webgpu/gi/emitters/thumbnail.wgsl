#import "../../../raster/fullscreen.wgsl"

// Shows the image's alpha as a grey.
override ALPHA = false;

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var trilinear: sampler;

@fragment
fn shrink(in: Fullscreen) -> @location(0) vec4f {
  let texel = textureSample(image, trilinear, in.uv);
  // A square root keeps dim values apart in 8 bits.
  return vec4f(sqrt(select(texel.rgb, texel.aaa, ALPHA)), 1.0);
}
