#import "../device/fullscreen.wgsl"

@group(0) @binding(0) var film: texture_2d<f32>;

@fragment
fn sampleFilm(in: Fullscreen) -> @location(0) vec4f {
  return textureLoad(film, vec2u(in.uv * vec2f(textureDimensions(film))), 0);
}
