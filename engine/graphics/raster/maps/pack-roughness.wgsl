// Makes glTF's map of roughness and metalness from a page's image, which may be such a map or a grey one of roughness alone.
@group(0) @binding(0) var image: texture_2d<f32>;
// The map that it replaces.
@group(0) @binding(1) var replaced: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

override REPLACES = false;

// Lossy formats leave grey a little tinted.
const MOST_TINT = 0.06;
const POINTS = 4096;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) @interpolate(flat, either) tint: f32,
}

// Greyness is a fact about the whole image, so it is found here and not for each texel.
@vertex
fn judgeImage(@builtin(vertex_index) index: u32) -> Corner {
  var tint = 0.0;
  for (var i = 0; i < POINTS; i++) {
    let texel = textureSampleLevel(image, bilinear, fract(f32(i) * vec2f(0.7548777, 0.5698403)), 0.0);
    tint = max(tint, distance(texel.rb, texel.gg));
  }
  let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
  return Corner(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv, tint);
}

@fragment
fn packTexel(in: Corner) -> @location(0) vec4f {
  let texel = textureSampleLevel(image, bilinear, in.uv, 0.0);
  let kept = select(1.0, textureSampleLevel(replaced, bilinear, in.uv, 0.0).b, REPLACES);
  return vec4f(texel.rg, select(kept, texel.b, in.tint > MOST_TINT), 1.0);
}
