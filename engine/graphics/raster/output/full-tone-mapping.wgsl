#import "../fullscreen.wgsl"
#import "../sky/sky-gradient.wgsl"
#import "./tone-curves.wgsl"

// What multiplies the radiance, and how much of the sky is then added where it shows.
@group(0) @binding(1) var<uniform> gains: vec2f;
@group(0) @binding(2) var radiance: texture_2d<f32>;

@fragment
fn toneMap(in: Fullscreen) -> @location(0) vec4f {
  let texel = textureLoad(radiance, vec2u(in.uv * vec2f(textureDimensions(radiance))), 0);
  var color = texel.rgb * gains.x;
  if (gains.y > 0.0) {
    color += gradientSky(normalize(sightLine(in.uv))) * (texel.a * gains.y);
  }
  return vec4f(displayed(color), 1.0);
}
