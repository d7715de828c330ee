#import "../passes/lamp.wgsl"
#import "./contact.wgsl"
#import "./tables.wgsl"

// The light that comes straight to a point. Each kind of source gets a shadow ray of its own, since one that is bright
// but hidden, like the sun from indoors, would starve the rest.

override EMITTERS = false;
// Whether an emitter's map or opacity must be read.
override PATTERNED = false;

const EMITTER_CANDIDATES = 2u;
// As with shadow maps, what is this near a lamp does not shade it.
const LAMP_CLEARANCE = 0.005;

struct Beam {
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

// 1 over the chance of the one that was kept.
fn odds(reservoir: Reservoir) -> f32 {
  return reservoir.sum / max(reservoir.kept, 1e-37);
}

fn sunBeam(surface: Surface, pick: f32) -> Beam {
  var reservoir = Reservoir(pick, 0.0, 0.0);
  var beam: Beam;
  for (var i = 0u; i < job.sunCount; i++) {
    let toLight = frame.suns[i].toLight;
    let radiance = frame.suns[i].radiance;
    if (takes(&reservoir, total(radiance) * dot(surface.normal, toLight))) {
      beam = Beam(toLight, ENDLESS * f32((job.shadowedSuns >> i) & 1u), radiance);
    }
  }
  return Beam(beam.toLight, beam.far, beam.light * odds(reservoir) * reflected(surface, beam.toLight));
}

fn lampBeam(surface: Surface, start: vec3f, pick: f32) -> Beam {
  var reservoir = Reservoir(pick, 0.0, 0.0);
  var beam: Beam;
  for (var i = 0u; i < job.lampCount; i++) {
    let lamp = frame.lamps[i];
    let arrival = lampArrival(lamp, start);
    let light = lamp.intensity * arrival.share;
    if (takes(&reservoir, total(light) * dot(surface.normal, arrival.toLight))) {
      beam = Beam(arrival.toLight, select(0.0, arrival.distance - LAMP_CLEARANCE, lamp.faceCount > 0.0), light);
    }
  }
  return Beam(beam.toLight, beam.far, beam.light * odds(reservoir) * reflected(surface, beam.toLight));
}

// For light from a direction that was drawn with this density, and that `scatter` could have drawn too.
fn areaWeight(contact: Contact, gloss: f32, toLight: vec3f, density: f32) -> vec3f {
  let share = shareOf(density, scatterDensity(contact.surface, gloss, toLight));
  return scattered(contact.surface, contact.albedo, toLight) * (share / max(density, 1e-20));
}

fn emitterBeam(contact: Contact, gloss: f32, start: vec3f, pick: f32, random: vec2f) -> Beam {
  var reservoir = Reservoir(pick, 0.0, 0.0);
  var beam: Beam;
  var kept: Hit;
  var density = 1.0;
  var keptCosine = 1.0;
  for (var i = 0u; i < EMITTER_CANDIDATES; i++) {
    let point = drawEmitter(vec2f((f32(i) + random.x) / f32(EMITTER_CANDIDATES), random.y));
    let corners = worldTriangle(point.instance, point.triangle);
    let offset = corners.a + mat2x3f(corners.b - corners.a, corners.c - corners.a) * point.barycentrics - start;
    let distance = max(length(offset), 1e-18);
    let toLight = offset / distance;
    let facing = -dot(corners.normal, toLight);
    let cosine = select(facing, abs(facing), hasFlag(point.instance, TRACED_DOUBLE_SIDED));
    if (takes(&reservoir, max(cosine, 0.0) * dot(contact.surface.normal, toLight) / (distance * distance))) {
      kept = point;
      keptCosine = cosine;
      density = emitterDensity(point.instance, distance, cosine);
      beam = Beam(toLight, distance - 2.0 * contact.margin, vec3f(0.0));
    }
  }
  if (reservoir.sum == 0.0) {
    return beam;
  }
  var radiance = tracedInstances[kept.instance].material.emissive;
  if (PATTERNED) {
    let found = materialAt(spotAt(kept));
    radiance = found.emissive * found.opacity;
  }
  let weight = areaWeight(contact, gloss, beam.toLight, density) * (odds(reservoir) / f32(EMITTER_CANDIDATES));
  // The ray stops short of the emitter itself.
  return Beam(beam.toLight, beam.far - marginAt(kept) / keptCosine, radiance * weight);
}

fn skyBeam(contact: Contact, gloss: f32, random: vec2f) -> Beam {
  let toLight = drawSky(random);
  return Beam(toLight, ENDLESS, skyRadiance(toLight, 0.0) * areaWeight(contact, gloss, toLight, skyDensity(toLight)));
}

fn gather(contact: Contact, gloss: f32, start: vec3f, pick: f32, random: vec2f) -> vec3f {
  var sum = vec3f(0.0);
  // A loop, so that the shader holds one copy of the walk through the tree.
  for (var kinds = min(job.sunCount, 1u) + 2u * min(job.lampCount, 1u) + 4u * u32(EMITTERS) + 8u * u32(PANORAMA); kinds != 0u; kinds &= kinds - 1u) {
    var beam: Beam;
    // A body with no shadows still hides an area's light, as it does from a bounce.
    var mask = TRACE_SHADOWS;
    if ((kinds & 1u) != 0u) {
      beam = sunBeam(contact.surface, pick);
    } else if ((kinds & 2u) != 0u) {
      beam = lampBeam(contact.surface, start, pick);
    } else if (EMITTERS && (kinds & 4u) != 0u) {
      beam = emitterBeam(contact, gloss, start, pick, random);
      mask = TRACE_GI;
    } else if (PANORAMA) {
      beam = skyBeam(contact, gloss, random);
      mask = TRACE_GI;
    }
    if (total(beam.light) > 0.0 && (mask == TRACE_SHADOWS || dot(beam.toLight, contact.surface.facet) > 0.0)) {
      if (beam.far > 0.0) {
        beam.light *= clearness(newRay(start, beam.toLight, beam.far, mask));
      }
      sum += beam.light;
    }
  }
  return sum;
}
