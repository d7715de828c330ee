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

// How like a site a texel is. Nothing is like the sky.
fn likenessTo(site: Site, other: Site) -> f32 {
  let offPlane = dot(other.fromEye - site.fromEye, site.normal) / siteWidthAt(site.depth);
  return select(0.0, siteLikeness(offPlane, dot(other.normal, site.normal)), site.depth > 0.0);
}

fn usualAt(at: vec2i) -> Site {
  let inside = max(at, vec2i(0));
  return siteOf(inside, candidate(inside, 3u));
}

// A surface may be so thin that it runs between the usual texels. Every other site along it then takes that instead.
fn chosenAt(at: vec2i) -> vec2u {
  var chosen = candidate(at, 3u);
  let usual = siteOf(at, chosen);
  let before = array(usualAt(at - 1), usualAt(at - vec2i(0, 1)), usualAt(at - vec2i(1, 0)));
  var least = select(0.5 * f32((at.x + at.y) & 1), 2.0, chosen.x == 0u);
  for (var i = 0u; i < 3u; i++) {
    let words = candidate(at, i);
    let other = siteOf(at, words);
    let likeness = max(likenessTo(usual, other), likenessTo(before[i], other));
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
    let around = surroundingsOf(frame.eye + site.fromEye, site.normal, site.normal - sight, reflect(sight, site.normal), IN_VIEW);
    textureStore(priors, at, vec4u(packLight(around.diffuse, 0.5), packLight(around.glossy, 0.5), bitcast<u32>(around.sky), around.slot));
  }
}
