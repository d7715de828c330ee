@group(0) @binding(0) var blocks: texture_2d<f32>;

@fragment
fn pickTexel(in: Fullscreen) -> @location(0) vec4f {
  return textureLoad(blocks, vec2i(in.uv * vec2f(textureDimensions(blocks))), 0);
}
