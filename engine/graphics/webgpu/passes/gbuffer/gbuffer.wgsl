#import "../../../raster/frame.wgsl"
#import "./octahedral.wgsl"

// A texel of the G-buffer's first texture is two words. The first is its depth along the camera's axis, or 0 for the
// sky. The second packs its normal with the sine of the angle from there to its triangle's.

struct GBufferTexel {
  position: vec3f,
  // On the eye's side, without its map.
  normal: vec3f,
  present: bool,
}

// `uv` is a place in the picture. The G-buffer of a large one has fewer texels than that has pixels.
fn gBufferAt(gBuffer: texture_2d<u32>, uv: vec2f) -> GBufferTexel {
  let size = vec2f(textureDimensions(gBuffer));
  let texel = min(floor(uv * size), size - 1.0);
  let words = textureLoad(gBuffer, vec2i(texel), 0);
  return GBufferTexel(frame.eye + unproject((texel + 0.5) / size, bitcast<f32>(words.x)), unpackOctahedral(words.y).xyz, words.x != 0u);
}
