// Takes one pixel of the picture for each of a meter's points.
@group(0) @binding(0) var color: texture_2d<f32>;

@fragment
fn sampleColor(@location(0) uv: vec2f) -> @location(0) vec4f {
  return textureLoad(color, vec2u(uv * vec2f(textureDimensions(color))), 0);
}
