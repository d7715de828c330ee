// Averages a layer's history over a part of each texel's own lobe, which leaves a mirror as it is.
#import "./layer.wgsl"
#import "./result.wgsl"

@group(2) @binding(7) var means: texture_2d<u32>;
@group(2) @binding(8) var results: texture_storage_2d<rg32uint, write>;

const TAPS = 12;
// In texels.
const WIDEST_RADIUS = 20.0;
// The share of a lobe's width that is averaged, with no history and with a long one.
const LOBE_SHARES = vec2f(2.0, 0.7);

@compute @workgroup_size(8, 8)
fn filterReflections(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  if (any(at >= layerSize())) {
    return;
  }
  let words = textureLoad(means, at, 0).xy;
  if (framesOf(words.y) == 0.0) {
    textureStore(results, sharedTexel(at), vec4u(0u));
    return;
  }
  let own = glossAt(at);
  let reach = reachOf(words.y);
  let width = mix(LOBE_SHARES.x, LOBE_SHARES.y, sqrt(saturate(framesOf(words.y) / 32.0)));
  let bend = bendAt(at, own);
  let radius = min(1.3 * width * own.alpha / (2.0 * bend + texelAngleAt(own.depth) / reach), WIDEST_RADIUS);
  var sum = vec4f(unpackLight(words.x), 1.0) * framesOf(words.y);
  // Vogel's spiral, turned another way in each texel.
  let turn = evenPoint(at, 0u).x;
  for (var tap = 0; tap < select(0, TAPS, radius > 0.7); tap++) {
    let angle = 2.0 * PI * fract(turn + 0.381966 * f32(tap));
    let way = round(vec2f(cos(angle), sin(angle)) * radius * sqrt((f32(tap) + 0.5) / f32(TAPS)));
    let there = at + vec2i(way);
    let other = glossAt(there);
    let otherWords = textureLoad(means, clamp(there, vec2i(0), layerSize() - 1), 0).xy;
    let weight = glossLikeness(own, other, max(length(way), 1.0)) * lobeOverlap(own, other, length(way), reach, width);
    sum += vec4f(unpackLight(otherWords.x), 1.0) * (weight * framesOf(otherWords.y));
  }
  textureStore(results, sharedTexel(at), vec4u(packLight(sum.rgb / sum.w, 0.5), resultKey(own.depth, own.normal, own.roughness), 0u, 0u));
}
