#import "../fullscreen.wgsl"
#import "./floor.wgsl"

@group(0) @binding(0) var occlusion: texture_2d<f32>;

// Averages the 4 x 4 pattern of occlusion.wgsl away, and fades the shadow out before the map's edge.
@fragment
fn smoothOcclusion(in: Fullscreen) -> @location(0) vec4f {
  let last = vec2i(textureDimensions(occlusion)) - 1;
  var total = 0.0;
  for (var y = -2; y <= 2; y++) {
    for (var x = -2; x <= 2; x++) {
      let weight = select(1.0, 0.5, abs(x) == 2) * select(1.0, 0.5, abs(y) == 2);
      total += weight * textureLoad(occlusion, clamp(vec2i(in.position.xy) + vec2i(x, y), vec2i(0), last), 0).r;
    }
  }
  // The outermost texels must be 0, since the sampler repeats them.
  let place = (in.position.xy - 0.5) / vec2f(last) * 2.0 - 1.0;
  let beyond = max(abs(fromOcclusionMap(place)) - ground.halfSize, vec2f(0.0));
  return vec4f(total / 16.0 * (1.0 - smoothstep(0.15, 1.0, length(beyond) / ground.margin)));
}
