// Indirect light is worked out at sites: one texel in each 2 x 2 of the G-buffer. A site is that texel's two words,
// with its place in the square in the lowest two bits of its depth.
#import "../../passes/gbuffer/octahedral.wgsl"
#import "../screen/history.wgsl"

struct Site {
  fromEye: vec3f,
  normal: vec3f,
  depth: f32,
}

fn siteUv(at: vec2i, depthWord: u32) -> vec2f {
  return (vec2f(at) + 0.25 + 0.5 * vec2f(vec2i(vec2u(depthWord, depthWord >> 1u) & vec2u(1u)))) / history.siteSpan;
}

fn siteOf(at: vec2i, words: vec2u) -> Site {
  let depth = bitcast<f32>(words.x);
  return Site(unproject(siteUv(at, words.x), depth), unpackOctahedral(words.y).xyz, depth);
}

fn siteCounts() -> vec2i {
  return vec2i(ceil(history.siteSpan));
}

// In metres.
fn siteWidthAt(depth: f32) -> f32 {
  return pixelWidthAt(depth) / (frame.pixelSize.y * history.siteSpan.y);
}

// Whether two points are of one surface, by how many sites' widths one is off the other's plane, and their normals.
fn siteLikeness(offPlane: f32, cosine: f32) -> f32 {
  return saturate(2.0 - 2.0 * abs(offPlane)) * saturate(4.0 * cosine - 2.6);
}

// The length of the flow of light that comes evenly from all round.
const EVEN_FLOW = 2.0 / 3.0;

// The mean of the directions that light comes from, by its brightness. It is shorter the more they scatter.
fn packFlow(flow: vec3f) -> u32 {
  let bits = (vec3u(vec3i(round(clamp(flow, vec3f(-1.0), vec3f(1.0)) * 511.0))) & vec3u(1023u)) << vec3u(0u, 10u, 20u);
  return bits.x | bits.y | bits.z;
}

fn unpackFlow(word: u32) -> vec3f {
  return vec3f(vec3i(vec3u(word) << vec3u(22u, 12u, 2u)) >> vec3u(22u)) / 511.0;
}

// A site's light as it is traced and filtered.
struct Estimate {
  // What a white Lambert surface shows.
  light: vec3f,
  flow: vec3f,
  // Of its brightness. Before the history, the mean of that's square.
  variance: f32,
  // How many it stands for.
  rays: f32,
  // The mean of 1 over their lengths, in the widths of a site. It is at most `MOST_NEARNESS`.
  nearness: f32,
}

const MOST_NEARNESS = 0.5;

fn packEstimate(estimate: Estimate) -> vec4u {
  return vec4u(packLight(estimate.light, 0.5), packFlow(estimate.flow), bitcast<u32>(estimate.variance), pack2x16float(vec2f(min(estimate.rays, 6e4), estimate.nearness)));
}

fn unpackEstimate(words: vec4u) -> Estimate {
  let halves = unpack2x16float(words.w);
  return Estimate(unpackLight(words.x), unpackFlow(words.y), bitcast<f32>(words.z), halves.x, halves.y);
}

// What the forward pass reads of a site.
struct Resolved {
  depth: f32,
  // From `pack4x8snorm`, with the share of the probes' light that the gather has left.
  normal: u32,
  light: u32,
  flow: u32,
  // The probes' radiance in the mirrored direction, and their share of sky there.
  glossy: u32,
  sky: f32,
  // Those of the strong emitters.
  areaLight: u32,
  areaFlow: u32,
}

// The site of a block that casts rays in this frame.
fn siteOfBlock(block: vec2i) -> vec2i {
  let turn = history.serial % (history.block.x * history.block.y);
  return block * vec2i(history.block) + vec2i(vec2u(turn, turn ^ (turn >> 1u)) % history.block);
}
