// One level of the edge-avoiding à-trous filter, guided by variance (Schied et al., "Spatiotemporal variance-guided
// filtering", HPG 2017). Sites share their rays as long as they are of one surface and differ by little more than noise.
// Light changes over about the harmonic mean of its rays' lengths (Ward et al., "A ray tracing solution for diffuse
// interreflection", 1988), and that limits the filter first, since a limit by brightness alone leaves ragged edges.
#import "./sites.wgsl"

@group(2) @binding(6) var sites: texture_2d<u32>;
@group(2) @binding(7) var estimates: texture_2d<u32>;
@group(2) @binding(8) var filtered: texture_storage_2d<rgba32uint, write>;
@group(2) @binding(9) var<uniform> spread: i32;

// Whether it is the strong emitters' light, which has no lengths to go by, and not the gather's.
override OF_EMITTERS = false;

// Two sites count as unlike when the square of their difference is this many times its variance.
override UNLIKE = select(32.0, 3.0, OF_EMITTERS);
// Times the root of their noise: the share by which those lengths may differ, and how many of them the sites may be
// apart. Along a corner, light stays the same for many lengths.
const REACHES = vec2f(1.2, 6.0);
// After the first level, neighbours share rays already, so their variance falls by less than their number would say.
const OVERLAP = 1.8;

@compute @workgroup_size(8, 8)
fn filterSites(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  let words = textureLoad(sites, min(at, siteCounts() - 1), 0).xy;
  if (any(at >= siteCounts()) || words.x == 0u) {
    return;
  }
  let site = siteOf(at, words);
  let own = unpackEstimate(textureLoad(estimates, at, 0));
  let level = brightness(own.light);
  let perWidth = 1.0 / siteWidthAt(site.depth);
  let plane = site.normal * (perWidth / (0.6 + 0.1 * f32(spread)));
  let noise = sqrt(own.variance) / max(level, 1e-18);
  let perReach = 1.0 / (REACHES * REACHES * (noise + 10.0 * noise * noise) + 1e-6);
  // With its weight last.
  var light = vec4f(own.light, 1.0) * own.rays;
  var flow = own.flow * (level * own.rays);
  var variance = own.variance * own.rays * own.rays;
  var squares = own.rays;
  var nearness = own.nearness * own.rays;
  // It goes round the site by eighths of a turn.
  var way = vec2i(1, 0);
  loop {
    let wanted = at + way * spread;
    let there = clamp(wanted, vec2i(0), siteCounts() - 1);
    let otherWords = textureLoad(sites, there, 0).xy;
    let otherSite = siteOf(there, otherWords);
    let other = unpackEstimate(textureLoad(estimates, there, 0));
    let otherLevel = brightness(other.light);
    let offset = otherSite.fromEye - site.fromEye;
    let likeness = siteLikeness(dot(offset, plane), 2.0 * dot(otherSite.normal, site.normal) - 1.0);
    let nearer = max(own.nearness, other.nearness);
    let apart = vec2f((other.nearness - own.nearness) / (nearer + 0.25 / f32(siteCounts().y)), length(offset) * perWidth * nearer);
    let unlike = (otherLevel - level) * (otherLevel - level) / (UNLIKE * (own.variance + other.variance) + 1e-36);
    let agreement = select(exp(-unlike - dot(apart * apart, perReach)), 1.0, own.rays == 0.0);
    if (otherWords.x != 0u && all(there == wanted)) {
      let share = likeness * agreement * select(0.5, 0.25, way.x * way.y != 0);
      let weight = share * other.rays;
      light += vec4f(other.light, 1.0) * weight;
      flow += other.flow * (otherLevel * weight);
      variance += other.variance * weight * weight;
      nearness += other.nearness * weight;
      squares += share * weight;
    }
    continuing {
      way = sign(vec2i(way.x - way.y, way.x + way.y));
      break if way.x == 1 && way.y == 0;
    }
  }
  let total = max(light.w, 1e-9);
  let overlap = select(mix(OVERLAP, 1.0, own.rays / total), 1.0, spread == 1);
  let result = Estimate(light.rgb / total, flow / max(brightness(light.rgb), 1e-30), overlap * variance / (total * total), light.w * light.w / max(overlap * squares, 1e-9), nearness / total);
  textureStore(filtered, at, packEstimate(result));
}
