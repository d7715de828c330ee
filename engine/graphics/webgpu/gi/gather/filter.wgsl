// One level of the edge-avoiding à-trous filter, guided by variance (Schied et al., "Spatiotemporal variance-guided
// filtering", HPG 2017). Sites share their rays as long as they are of one surface and differ by no more than noise.
#import "./sites.wgsl"

@group(2) @binding(6) var sites: texture_2d<u32>;
@group(2) @binding(7) var estimates: texture_2d<u32>;
@group(2) @binding(8) var filtered: texture_storage_2d<rgba32uint, write>;
@group(2) @binding(9) var<uniform> spread: i32;

// Two sites count as unlike when the square of their difference is this many times its variance.
const UNLIKE = 2.5;
// Light with this much noise, as a share, needs no more filtering.
const SMOOTH_ENOUGH = 0.003;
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
  let plane = site.normal / (siteWidthAt(site.depth) * (0.6 + 0.1 * f32(spread)));
  let need = saturate(own.variance / (SMOOTH_ENOUGH * SMOOTH_ENOUGH * level * level + 1e-36));
  // With its weight last.
  var light = vec4f(own.light, 1.0) * own.rays;
  var flow = own.flow * (level * own.rays);
  var variance = own.variance * own.rays * own.rays;
  var squares = own.rays;
  for (var tap = 0; tap < 8; tap++) {
    let cell = tap + i32(tap >= 4);
    let way = vec2i(cell % 3, cell / 3) - 1;
    let wanted = at + way * spread;
    let there = clamp(wanted, vec2i(0), siteCounts() - 1);
    let otherWords = textureLoad(sites, there, 0).xy;
    let otherSite = siteOf(there, otherWords);
    let other = unpackEstimate(textureLoad(estimates, there, 0));
    let otherLevel = brightness(other.light);
    let likeness = siteLikeness(dot(otherSite.fromEye - site.fromEye, plane), 2.0 * dot(otherSite.normal, site.normal) - 1.0);
    let agreement = exp(-(otherLevel - level) * (otherLevel - level) / (UNLIKE * (own.variance + other.variance) + 1e-36));
    if (otherWords.x != 0u && all(there == wanted)) {
      let share = need * likeness * select(agreement, 1.0, own.rays == 0.0) * select(0.5, 0.25, way.x * way.y != 0);
      let weight = share * other.rays;
      light += vec4f(other.light, 1.0) * weight;
      flow += other.flow * (otherLevel * weight);
      variance += other.variance * weight * weight;
      squares += share * weight;
    }
  }
  let total = max(light.w, 1e-9);
  let overlap = select(mix(OVERLAP, 1.0, own.rays / total), 1.0, spread == 1);
  let result = Estimate(light.rgb / total, flow / max(brightness(light.rgb), 1e-30), overlap * variance / (total * total), light.w * light.w / max(overlap * squares, 1e-9));
  textureStore(filtered, at, packEstimate(result));
}
