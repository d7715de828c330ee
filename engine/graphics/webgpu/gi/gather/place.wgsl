// Chooses each site's texel, and reads the probes there.
#import "../probes/surroundings.wgsl"
#import "./sites.wgsl"

@group(2) @binding(6) var gBuffer: texture_2d<u32>;
@group(2) @binding(7) var sites: texture_storage_2d<rg32uint, write>;
// The probes' diffuse light, their radiance in the mirrored direction, their share of sky there, and their chief slot.
@group(2) @binding(8) var priors: texture_storage_2d<rgba32uint, write>;

override ASKS = false;

fn candidate(at: vec2i, index: u32) -> vec2u {
  let texel = min(2 * at + vec2i(vec2u(index & 1u, index >> 1u)), vec2i(textureDimensions(gBuffer)) - 1);
  let words = textureLoad(gBuffer, texel, 0).xy;
  return select(vec2u((words.x & ~3u) | index, words.y), vec2u(0u), words.x == 0u);
}

// Where a square shows two surfaces, every other site takes the second, so that one a texel wide has sites too.
fn chosenAt(at: vec2i) -> vec2u {
  let usual = candidate(at, 3u);
  let site = siteOf(at, usual);
  let perWidth = 1.0 / siteWidthAt(site.depth);
  var chosen = usual;
  var least = select(0.5 * f32((at.x + at.y) & 1), 2.0, usual.x == 0u);
  for (var i = 0u; i < 3u; i++) {
    let words = candidate(at, i);
    let other = siteOf(at, words);
    let likeness = select(siteLikeness(dot(other.fromEye - site.fromEye, site.normal) * perWidth, dot(other.normal, site.normal)), 0.0, usual.x == 0u);
    let isBetter = words.x != 0u && likeness < least;
    chosen = select(chosen, words, isBetter);
    least = select(least, likeness, isBetter);
  }
  return chosen;
}

@compute @workgroup_size(8, 8)
fn placeSites(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  if (any(at >= siteCounts())) {
    return;
  }
  let words = chosenAt(at);
  textureStore(sites, at, words.xyxy);
  if (words.x != 0u) {
    let site = siteOf(at, words);
    let sight = normalize(sightThrough(site.fromEye));
    let around = surroundingsOf(frame.eye + site.fromEye, site.normal, site.normal - sight, reflect(sight, site.normal), true);
    textureStore(priors, at, vec4u(packLight(around.diffuse, 0.5), packLight(around.glossy, 0.5), bitcast<u32>(around.sky), around.slot));
  }
}
