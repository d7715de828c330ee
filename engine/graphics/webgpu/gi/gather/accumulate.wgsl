// Adds a frame's rays to each site's history, which follows its surface by the motion vectors.
#import "./sites.wgsl"

@group(2) @binding(6) var sites: texture_2d<u32>;
@group(2) @binding(7) var lastSites: texture_2d<u32>;
@group(2) @binding(8) var motion: texture_2d<f32>;
@group(2) @binding(9) var priors: texture_2d<u32>;
@group(2) @binding(10) var traced: texture_2d<u32>;
// The top of the brightness's float over the root of the nearness; the shares of red and green; the flow; and as half
// floats the number of rays, and the mean of their brightness's square over the square of its mean.
@group(2) @binding(11) var lastMeans: texture_2d<u32>;
@group(2) @binding(12) var means: texture_storage_2d<rgba32uint, write>;
@group(2) @binding(13) var estimates: texture_storage_2d<rgba32uint, write>;
@group(2) @binding(14) var<storage> overall: Overall;

// Whether it is the strong emitters' light, and not the gather's.
override OF_EMITTERS = false;

// The frames of history that are kept beside a moving body.
const DISTURBED_HISTORY = 1.5;
// A few rays say little of their own variance, so their squares are taken to add up to this much more.
const YOUNG_SCATTER = 32.0;

const NEARNESS_BITS = 0x7ffu;

// Its flow is times its brightness, and its variance is the mean of the square, so that all of it can be averaged.
fn unpackMean(words: vec4u) -> Estimate {
  let level = bitcast<f32>(words.x & ~NEARNESS_BITS);
  let root = f32(words.x & NEARNESS_BITS) / f32(NEARNESS_BITS);
  let shares = unpack2x16unorm(words.y);
  let counts = unpack2x16float(words.w);
  return Estimate(3.0 * level * vec3f(shares, max(1.0 - shares.x - shares.y, 0.0)), unpackFlow(words.z) * level, counts.y * level * level, counts.x, root * root);
}

fn mixed(a: Estimate, b: Estimate, share: f32) -> Estimate {
  return Estimate(mix(a.light, b.light, share), mix(a.flow, b.flow, share), mix(a.variance, b.variance, share), mix(a.rays, b.rays, share), mix(a.nearness, b.nearness, share));
}

fn historyOf(at: vec2i, words: vec2u, site: Site) -> Estimate {
  let texel = min(vec2i(siteUv(at, words.x) * history.siteSpan * 2.0), vec2i(textureDimensions(motion)) - 1);
  let moved = textureLoad(motion, texel, 0).xyz * f32(history.moved);
  let place = ((vec2f(at) + 0.5) / history.siteSpan - moved.xy) * history.lastSiteSpan - 0.5;
  let depth = site.depth * (1.0 + moved.z);
  // A neighbour on a slope is deeper by more.
  let facing = max(abs(dot(site.normal, normalize(sightThrough(site.fromEye)))), 0.05);
  let tolerance = (1.0 + 1.5 / facing) * siteWidthAt(depth) * max(history.siteSpan.y / history.lastSiteSpan.y, 1.0);
  var mean = Estimate();
  var total = 0.0;
  for (var tap = 0; tap < 4; tap++) {
    let corner = vec2i(floor(clamp(place, vec2f(-2.0), history.lastSiteSpan + 1.0))) + vec2i(tap & 1, tap >> 1u);
    let other = clamp(corner, vec2i(0), vec2i(textureDimensions(lastSites)) - 1);
    let last = textureLoad(lastSites, other, 0).xy;
    let shares = saturate(1.0 - abs(place - vec2f(corner)));
    let isSame = last.x != 0u && all(corner == other) && abs(bitcast<f32>(last.x) - depth) < tolerance;
    let weight = select(0.0, (shares.x * shares.y + 0.01 * f32(history.moved)) * siteLikeness(0.0, dot(unpackOctahedral(last.y).xyz, site.normal)), isSame);
    total += weight;
    mean = mixed(mean, unpackMean(textureLoad(lastMeans, other, 0)), weight / max(total, 1e-9));
  }
  // Where the picture has grown, several sites have the rays that one had.
  let zoom = history.siteSpan.y / history.lastSiteSpan.y;
  mean.rays *= saturate(8.0 * total) / max(zoom * zoom, 1.0);
  mean.nearness = min(mean.nearness / (zoom * max(1.0 + moved.z, 0.1)), MOST_NEARNESS);
  return mean;
}

@compute @workgroup_size(8, 8)
fn accumulate(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  if (any(at >= siteCounts())) {
    return;
  }
  let words = textureLoad(sites, at, 0).xy;
  if (words.x == 0u) {
    textureStore(means, at, vec4u(0u));
    textureStore(estimates, at, vec4u(0u));
    return;
  }
  let site = siteOf(at, words);
  var fresh = unpackEstimate(textureLoad(traced, at, 0));
  fresh.flow *= brightness(fresh.light);
  var raysAFrame = fresh.rays;
  var longest = history.longestOfEmitters;
  var expected = 0.0;
  if (!OF_EMITTERS) {
    if (any(siteOfBlock(at / vec2i(history.block)) != at)) {
      fresh = Estimate();
    }
    raysAFrame = f32(history.raysASite) / f32(history.block.x * history.block.y);
    longest = history.longest;
    expected = brightness(unpackLight(textureLoad(priors, at, 0).x));
  }
  longest = mix(min(DISTURBED_HISTORY, longest), longest, calmAt(frame.eye + site.fromEye)) * f32(overall.restartAt != gi.frame || gi.frame == 0u);

  let old = historyOf(at, words, site);
  let rays = min(old.rays, longest * raysAFrame) + fresh.rays;
  let mean = mixed(old, fresh, fresh.rays / max(rays, 1e-9));
  let level = max(brightness(mean.light), 1e-18);
  let flow = mean.flow / level;
  let counts = vec2f(rays, min(mean.variance / (level * level), 6e4));
  let first = ((bitcast<u32>(level) + NEARNESS_BITS / 2u) & ~NEARNESS_BITS) | u32(sqrt(saturate(mean.nearness)) * f32(NEARNESS_BITS) + 0.5);
  textureStore(means, at, vec4u(first, pack2x16unorm(mean.light.rg / (3.0 * level)), packFlow(flow), pack2x16float(counts)));
  let young = YOUNG_SCATTER * max(level, expected) * max(level, expected) / max(rays, 0.25);
  textureStore(estimates, at, packEstimate(Estimate(mean.light, flow, (max(mean.variance - level * level, 0.0) + young) / max(rays, 0.25), rays, mean.nearness)));
}
