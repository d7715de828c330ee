// The rays from the sites: those of the final gather, and the shadow rays to the strong emitters. The importer adds a
// tracer.
#import "../diffuse-ray.wgsl"
#import "../probes/lookup.wgsl"
#import "./sites.wgsl"

@group(2) @binding(6) var sites: texture_2d<u32>;
@group(2) @binding(7) var priors: texture_2d<u32>;
@group(2) @binding(8) var traced: texture_storage_2d<rgba32uint, write>;

const CANDIDATES = 6u;
// Every direction is taken to have this share of the site's light, so that what the probe has missed is still found.
const UNGUIDED = 0.5;
// In spacings of the probes. A second bounce nearly doubles the cost, so only a still picture has it.
const NOOK = 1.0;
// An emitter's light is less noisy than that of the bounces.
const MOST_SHADOW_RAYS = 2u;

fn addRay(sum: ptr<function, Estimate>, light: vec3f, direction: vec3f, nearness: f32) {
  let level = brightness(light);
  *sum = Estimate(sum.light + light, sum.flow + direction * level, sum.variance + level * level, sum.rays + 1.0, sum.nearness + nearness);
}

fn storeMean(at: vec2i, sum: Estimate) {
  let share = 1.0 / max(sum.rays, 1.0);
  textureStore(traced, at, packEstimate(Estimate(sum.light * share, sum.flow / max(brightness(sum.light), 1e-30), sum.variance * share, sum.rays, sum.nearness * share)));
}

// From a site to where its rays start. The way back to the eye is open, and leads out of a corner.
fn liftOf(site: Site, position: vec3f) -> vec3f {
  return (site.normal - 2.0 * normalize(sightThrough(site.fromEye))) * traceClearance(position + gi.toTracer);
}

// Draws a direction from several cosine-weighted ones, by the radiance that the site's chief probe has there (Talbot et
// al., "Importance resampling for global illumination", 2005). Its last value makes up for that.
fn guidedDirection(at: vec2i, normal: vec3f, sample: u32, slot: u32, least: f32, random: f32) -> vec4f {
  var chosen = vec4f(0.0);
  var sum = 0.0;
  var rest = random;
  for (var i = 0u; i < CANDIDATES; i++) {
    let direction = cosineDirection(normal, evenPoint(at, sample * CANDIDATES + i));
    let weight = least + brightness(lightIn(slot, GLOSSY_TILE, mapPlace(direction)));
    sum += weight;
    let chance = weight / sum;
    let taken = rest < chance;
    rest = min(select(rest - chance, rest, taken) / select(1.0 - chance, chance, taken), 0.999999);
    chosen = select(chosen, vec4f(direction, weight), taken);
  }
  return vec4f(chosen.xyz, sum / (f32(CANDIDATES) * chosen.w));
}

@compute @workgroup_size(8, 8)
fn gather(@builtin(global_invocation_id) id: vec3u) {
  let at = siteOfBlock(vec2i(id.xy));
  let words = textureLoad(sites, min(at, siteCounts() - 1), 0).xy;
  if (any(at >= siteCounts()) || words.x == 0u) {
    return;
  }
  let site = siteOf(at, words);
  let position = frame.eye + clearOf(site.fromEye, site.normal);
  let origin = position + liftOf(site, position);
  let near = NOOK * f32(history.stirred == 0u) * gi.cascades[min(cascadeAt(position, 0.5), gi.cascadeCount - 1u)].spacing;
  let priorWords = textureLoad(priors, at, 0);
  let prior = unpackLight(priorWords.x);
  let first = history.serial / (history.block.x * history.block.y) * history.raysASite;
  var sum = Estimate();
  var sample = first;
  // Tested at its end, since a software adapter would otherwise run it once more to no effect.
  loop {
    let seed = vec2u(id.x + (id.y << 16u), history.serial * 64u + sample - first);
    let guided = guidedDirection(at, site.normal, sample, priorWords.w, UNGUIDED * brightness(prior) + 1e-20, evenTriple(at, sample).x);
    let direction = guided.xyz;
    let ray = traceDiffuse(origin, direction, near, brightness(prior), seed);
    var light = ray.light;
    if (brightness(ray.albedo) > 0.0) {
      let slot = drawProbe(ray.cascade, ray.place, ray.normal, randoms(vec3u(seed, 6u)).x, true, false);
      // As in a new probe, a hit that no probe lights yet is taken to be lit as the site is.
      light += ray.albedo * select(lightIn(slot, DIFFUSE_TILE, mapPlace(ray.normal)), prior, slot == NO_SLOT);
    }
    if (!ray.startsInside) {
      addRay(&sum, light * guided.w, direction, min(siteWidthAt(site.depth) / ray.distance, MOST_NEARNESS));
    }
    continuing {
      sample++;
      break if sample == first + history.raysASite;
    }
  }
  storeMean(at, sum);
}

@compute @workgroup_size(8, 8)
fn lightByEmitters(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  let words = textureLoad(sites, min(at, siteCounts() - 1), 0).xy;
  if (any(at >= siteCounts()) || words.x == 0u) {
    return;
  }
  let site = siteOf(at, words);
  let position = frame.eye + clearOf(site.fromEye, site.normal);
  let lift = liftOf(site, position);
  let origin = position + lift + gi.toTracer;
  let count = clamp(history.raysASite, 1u, MOST_SHADOW_RAYS);
  var sum = Estimate();
  for (var sample = history.serial * count; sample != (history.serial + 1u) * count; sample++) {
    let drawn = sampleAreas(position, site.normal, evenTriple(at, sample));
    var light = vec3f(0.0);
    if (brightness(drawn.irradiance) > 0.0) {
      let ray = shadowRayTo(drawn, origin, lift);
      light = drawn.irradiance / PI * traceShadow(origin, ray.xyz, ray.w, true);
    }
    addRay(&sum, light, drawn.toLight, 0.0);
  }
  storeMean(at, sum);
}
