#import "../fullscreen.wgsl"
#import "../frame.wgsl"
#import "./plain-curves.wgsl"

@group(0) @binding(1) var<uniform> gain: f32;
@group(0) @binding(2) var radiance: texture_2d<f32>;

@fragment
fn toneMap(in: Fullscreen) -> @location(0) vec4f {
  // The layout is taken from the shader, and the others that are bound like this one read the frame.
  _ = frame.exposure;
  let texel = textureLoad(radiance, vec2u(in.uv * vec2f(textureDimensions(radiance))), 0);
  return vec4f(plainlyDisplayed(texel.rgb * gain), 1.0);
}
