#import "../../raster/lights/lamp.wgsl"
#import "./interaction.wgsl"
#import "./light-sampling.wgsl"

// Next-event estimation: the light that comes straight to a point. Each kind of source gets a shadow ray of its own,
// since one that is bright but hidden, like the sun from indoors, would starve the rest.

override EMITTERS = false;
// Whether an emitter's map or opacity must be read.
override PATTERNED = false;
// Whether a sun or a lamp has a radius.
override SIZED_LIGHTS = false;

const EMITTER_CANDIDATES = 2u;
// As with shadow maps, what is this near a lamp does not shade it.
const LAMP_CLEARANCE = 0.005;

struct LightSample {
  toLight: vec3f,
  // How far a shadow ray must get: 0 for a light with no shadows.
  far: f32,
  // What it adds if that is clear.
  light: vec3f,
}

// Keeps one of a stream of candidates, by weight (Talbot et al., "Importance resampling for global illumination", 2005).
struct Reservoir {
  random: f32,
  sum: f32,
  kept: f32,
}

fn takes(reservoir: ptr<function, Reservoir>, weight: f32) -> bool {
  if (!(weight > 0.0)) {
    return false;
  }
  reservoir.sum += weight;
  let chance = weight / reservoir.sum;
  let taken = reservoir.random < chance;
  reservoir.random = min((reservoir.random - select(chance, 0.0, taken)) / select(1.0 - chance, chance, taken), 0.9999999);
  reservoir.kept = select(reservoir.kept, weight, taken);
  return taken;
}

// One over the probability with which the kept candidate was chosen.
fn odds(reservoir: Reservoir) -> f32 {
  return reservoir.sum / max(reservoir.kept, 1e-37);
}

// From the middle of a disc that faces along `axis` to a point of it.
fn onDisc(axis: vec3f, radius: f32, random: vec2f) -> vec3f {
  return basisAround(axis) * vec3f(aroundCircle(random.y) * (radius * sqrt(random.x)), 0.0);
}

fn sunSample(surface: Surface, pick: f32, random: vec2f) -> LightSample {
  var reservoir = Reservoir(pick, 0.0, 0.0);
  var chosen: LightSample;
  for (var i = 0u; i < job.sunCount; i++) {
    let toLight = normalize(frame.suns[i].toLight + onDisc(frame.suns[i].toLight, frame.suns[i].radius, random));
    let radiance = frame.suns[i].radiance;
    if (takes(&reservoir, total(radiance) * dot(surface.normal, toLight))) {
      chosen = LightSample(toLight, ENDLESS * f32((job.shadowedSuns >> i) & 1u), radiance);
    }
  }
  return LightSample(chosen.toLight, chosen.far, chosen.light * odds(reservoir) * reflected(surface, chosen.toLight));
}

fn lampSample(surface: Surface, start: vec3f, pick: f32, random: vec2f) -> LightSample {
  var reservoir = Reservoir(pick, 0.0, 0.0);
  var chosen: LightSample;
  for (var near = lampsNear(start); hasLamp(&near);) {
    let lamp = takeLamp(&near);
    let arrival = lampArrival(lamp, start);
    let light = lamp.intensity * arrival.share;
    if (takes(&reservoir, total(light) * dot(surface.normal, arrival.toLight))) {
      let way = arrival.toLight * arrival.distance + onDisc(arrival.toLight, min(lamp.radius, arrival.distance), random);
      chosen = LightSample(normalize(way), select(0.0, length(way) - LAMP_CLEARANCE, lamp.faceCount > 0.0), light);
    }
  }
  return LightSample(chosen.toLight, chosen.far, chosen.light * odds(reservoir) * reflected(surface, chosen.toLight));
}

// The BRDF over the PDF with its MIS weight, for a direction to a light that `sampleBrdf` could have drawn too.
fn areaWeight(interaction: Interaction, gloss: f32, toLight: vec3f, pdf: f32) -> vec3f {
  let share = powerHeuristic(pdf, brdfPdf(interaction.surface, gloss, toLight));
  return conservingBrdf(interaction.surface, interaction.albedo, toLight) * (share / max(pdf, 1e-20));
}

fn emitterSample(interaction: Interaction, gloss: f32, start: vec3f, pick: f32, random: vec2f) -> LightSample {
  var reservoir = Reservoir(pick, 0.0, 0.0);
  var chosen: LightSample;
  var kept: Hit;
  var pdf = 1.0;
  var keptCosine = 1.0;
  for (var i = 0u; i < EMITTER_CANDIDATES; i++) {
    let point = sampleEmitter(vec2f((f32(i) + random.x) / f32(EMITTER_CANDIDATES), random.y));
    let corners = worldTriangle(point.instance, point.triangle);
    let offset = corners.a + mat2x3f(corners.b - corners.a, corners.c - corners.a) * point.barycentrics - start;
    let distance = max(length(offset), 1e-18);
    let toLight = offset / distance;
    let facing = -dot(corners.normal, toLight);
    let cosine = select(facing, abs(facing), hasFlag(point.instance, TRACED_DOUBLE_SIDED));
    if (takes(&reservoir, max(cosine, 0.0) * dot(interaction.surface.normal, toLight) / (distance * distance))) {
      kept = point;
      keptCosine = cosine;
      pdf = emitterPdf(point.instance, distance, cosine);
      chosen = LightSample(toLight, distance - 2.0 * interaction.margin, vec3f(0.0));
    }
  }
  if (reservoir.sum == 0.0) {
    return chosen;
  }
  var radiance = tracedInstances[kept.instance].material.emissive;
  if (PATTERNED) {
    let found = materialAt(spotAt(kept));
    radiance = found.emissive * found.opacity;
  }
  let weight = areaWeight(interaction, gloss, chosen.toLight, pdf) * (odds(reservoir) / f32(EMITTER_CANDIDATES));
  // The ray stops short of the emitter itself.
  return LightSample(chosen.toLight, chosen.far - marginAt(kept) / keptCosine, radiance * weight);
}

fn skySample(interaction: Interaction, gloss: f32, random: vec2f) -> LightSample {
  let toLight = sampleSky(random);
  return LightSample(toLight, ENDLESS, skyRadiance(toLight, 0.0) * areaWeight(interaction, gloss, toLight, skyPdf(toLight)));
}

fn nextEventEstimate(interaction: Interaction, gloss: f32, start: vec3f, pick: f32, random: vec2f) -> vec3f {
  var sum = vec3f(0.0);
  // A loop, so that the shader holds one copy of the walk through the tree.
  for (var kinds = min(job.sunCount, 1u) + 2u * min(job.lampCount, 1u) + 4u * u32(EMITTERS) + 8u * u32(PANORAMA); kinds != 0u; kinds &= kinds - 1u) {
    var chosen: LightSample;
    // A body with no shadows still hides an area's light, as it does from a bounce.
    var mask = TRACE_SHADOWS;
    if ((kinds & 1u) != 0u) {
      chosen = sunSample(interaction.surface, pick, random);
    } else if ((kinds & 2u) != 0u) {
      chosen = lampSample(interaction.surface, start, pick, random);
    } else if (EMITTERS && (kinds & 4u) != 0u) {
      chosen = emitterSample(interaction, gloss, start, pick, random);
      mask = TRACE_GI;
    } else if (PANORAMA) {
      chosen = skySample(interaction, gloss, random);
      mask = TRACE_GI;
    }
    if (total(chosen.light) > 0.0 && (mask == TRACE_SHADOWS || dot(chosen.toLight, interaction.surface.facet) > 0.0)) {
      if (chosen.far > 0.0) {
        chosen.light *= shadowTransmittance(newRay(start, chosen.toLight, chosen.far, mask));
      }
      sum += chosen.light;
    }
  }
  return sum;
}
