// The light that falls on a hit straight from the sources. The importer binds `gi`, and adds a tracer.
#import "../../raster/lights/lamp.wgsl"
#import "../../raster/lights/shadows.wgsl"
#import "./emitters/area-shadow.wgsl"
#import "./probes/texels.wgsl"
#import "./random.wgsl"
#import "./tracer.wgsl"

// A scene carries only the code of the lights that it has.
override HAS_SUNS = false;
override HAS_LAMPS = false;
override EMITTERS = false;

// As with shadow maps, what is this near a lamp does not shade it.
const LAMP_CLEARANCE = 0.005;

// One light, kept from a stream of them by its share of their irradiance.
struct Beam {
  toLight: vec3f,
  // How far a shadow ray must get: 0 for a light with no shadows.
  far: f32,
  // Its irradiance, scaled to a brightness of 1, and the brightness of them all.
  color: vec3f,
  sum: f32,
  // The `glow` of an emitter, and 0 for any other light.
  glow: f32,
  random: f32,
}

// One shadow ray for the suns and one for the rest, since a hidden sun would starve the lamps.
struct Beams {
  sun: Beam,
  local: Beam,
}

fn offer(beam: ptr<function, Beam>, toLight: vec3f, far: f32, irradiance: vec3f, glow: f32) {
  let weight = brightness(irradiance);
  if (weight > 0.0) {
    let sum = (*beam).sum + weight;
    let chance = weight / sum;
    let random = (*beam).random;
    if (random < chance) {
      *beam = Beam(toLight, far, irradiance / weight, sum, glow, random / chance);
    } else {
      (*beam).sum = sum;
      (*beam).random = min((random - chance) / (1.0 - chance), 0.999999);
    }
  }
}

// Each beam's `color` is then its irradiance, with its shadow. The rays start `lift` off the surface. `random` picks the
// light, and then a point of an emitter.
fn beamsOn(position: vec3f, normal: vec3f, lift: vec3f, random: vec4f, onlyEmitters: bool) -> Beams {
  var sun = Beam(normal, 0.0, vec3f(0.0), 0.0, 0.0, random.x);
  var local = sun;
  let start = position + lift + gi.toTracer;
  if (HAS_SUNS) {
    for (var i = 0u; i < select(gi.sunCount, 0u, onlyEmitters); i++) {
      let toLight = frame.suns[i].toLight;
      var irradiance = frame.suns[i].radiance * dot(normal, toLight);
      if (SUNS_MAPPED && i < gi.shadowedSuns && brightness(irradiance) > 0.0) {
        irradiance *= sunShadow(frame.suns[i], position + 0.5 * lift, normal, 0.0);
      }
      offer(&sun, toLight, select(0.0, BOUNCE_MISS, !SUNS_MAPPED && i < gi.shadowedSuns), irradiance, 0.0);
    }
  }
  if (HAS_LAMPS) {
    for (var near = lampsNear(position); !onlyEmitters && hasLamp(&near);) {
      let lamp = takeLamp(&near);
      let arrival = lampArrival(lamp, position);
      let far = select(0.0, arrival.distance - LAMP_CLEARANCE, lamp.faceCount > 0.0);
      offer(&local, arrival.toLight, far, lamp.intensity * (arrival.share * dot(normal, arrival.toLight)), 0.0);
    }
  }
  if (EMITTERS) {
    let area = sampleAreas(position, normal, random.yzw);
    let ray = shadowRayTo(area, start, lift);
    offer(&local, ray.xyz, ray.w, area.irradiance, area.glow);
  }
  sun.color *= sun.sum;
  local.color *= local.sum;
  // A loop, so that the shader holds one copy of the tracer's walk.
  for (var due = u32(sun.far > 0.0) + 2u * u32(local.far > 0.0); due != 0u; due &= due - 1u) {
    let isSun = HAS_SUNS && (!(HAS_LAMPS || EMITTERS) || (due & 1u) != 0u);
    let passed = traceShadow(start, select(local.toLight, sun.toLight, isSun), select(local.far, sun.far, isSun), !isSun && local.glow > 0.0);
    sun.color *= select(vec3f(1.0), passed, isSun);
    local.color *= select(passed, vec3f(1.0), isSun);
  }
  return Beams(sun, local);
}
