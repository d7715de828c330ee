#import "../fullscreen.wgsl"

@group(0) @binding(0) var larger: texture_2d_array<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Halved {
  @location(0) light: vec4f,
  @location(1) nearness: vec4f,
}

// A tent four texels wide, with which the levels come near to Gaussians.
fn tent(uv: vec2f, layer: u32) -> vec4f {
  let reach = 0.75 / vec2f(textureDimensions(larger));
  var sum = vec4f(0.0);
  for (var i = 0u; i < 4u; i++) {
    sum += 0.25 * textureSampleLevel(larger, bilinear, uv + reach * (2.0 * vec2f(vec2u(i & 1u, i >> 1u)) - 1.0), layer, 0.0);
  }
  return sum;
}

@fragment
fn halveBackdrop(in: Fullscreen) -> Halved {
  return Halved(tent(in.uv, 0u), tent(in.uv, 1u));
}
