// The light that a ray brings, all but that of the probes on its hit. The importer binds `gi`, and adds a tracer.
#import "../../passes/lamp.wgsl"
#import "../../passes/sky.wgsl"
#import "../detail/area-shadow.wgsl"
#import "../tracer.wgsl"
#import "./lattice.wgsl"
#import "./random.wgsl"
#import "./texels.wgsl"

// A scene carries only the code of the lights that it has.
override HAS_SUNS = false;
override HAS_LAMPS = false;
override EMITTERS = false;

// As with shadow maps, what is this near a lamp does not shade it.
const LAMP_CLEARANCE = 0.005;
// Radians. A panorama is read about as coarsely as a probe holds it, or its sun would be found by luck alone.
const SKY_SPREAD = 0.12;
// A flatter ray might meet a wall before it met the true floor under a thickened one.
const LEAST_STEEPNESS = 0.6;

// One light, kept from a stream of them by its share of their irradiance.
struct Beam {
  toLight: vec3f,
  // How far a shadow ray must get: 0 for a light with no shadows.
  far: f32,
  // Its irradiance, scaled to a brightness of 1, and the brightness of them all.
  color: vec3f,
  sum: f32,
  fromArea: bool,
  random: f32,
}

fn offer(beam: ptr<function, Beam>, toLight: vec3f, far: f32, irradiance: vec3f, fromArea: bool) {
  let weight = brightness(irradiance);
  if (weight > 0.0) {
    let sum = (*beam).sum + weight;
    let chance = weight / sum;
    let random = (*beam).random;
    if (random < chance) {
      *beam = Beam(toLight, far, irradiance / weight, sum, fromArea, random / chance);
    } else {
      (*beam).sum = sum;
      (*beam).random = min((random - chance) / (1.0 - chance), 0.999999);
    }
  }
}

// One shadow ray for the suns and one for the rest, since a hidden sun would starve the lamps. They start `lift` off
// the surface.
fn directIrradiance(position: vec3f, normal: vec3f, lift: vec3f, seed: vec2u, pick: f32) -> vec3f {
  var sun = Beam(normal, 0.0, vec3f(0.0), 0.0, false, pick);
  var local = sun;
  let start = position + lift + gi.toTracer;
  if (HAS_SUNS) {
    for (var i = 0u; i < gi.sunCount; i++) {
      let toLight = frame.suns[i].toLight;
      offer(&sun, toLight, select(0.0, BOUNCE_MISS, i < gi.shadowedSuns), frame.suns[i].radiance * dot(normal, toLight), false);
    }
  }
  if (HAS_LAMPS) {
    for (var i = 0u; i < gi.lampCount; i++) {
      let lamp = frame.lamps[i];
      let arrival = lampArrival(lamp, position);
      let far = select(0.0, arrival.distance - LAMP_CLEARANCE, lamp.faceCount > 0.0);
      offer(&local, arrival.toLight, far, lamp.intensity * (arrival.share * dot(normal, arrival.toLight)), false);
    }
  }
  if (EMITTERS) {
    let area = sampleAreas(position, normal, randoms(vec3u(seed, 4u)));
    let ray = shadowRayTo(area, start, lift);
    offer(&local, ray.xyz, ray.w, area.irradiance, true);
  }
  var sunLight = sun.color * sun.sum;
  var localLight = local.color * local.sum;
  // A loop, so that the shader holds one copy of the tracer's walk.
  for (var due = u32(sun.far > 0.0) + 2u * u32(local.far > 0.0); due != 0u; due &= due - 1u) {
    let isSun = HAS_SUNS && (!(HAS_LAMPS || EMITTERS) || (due & 1u) != 0u);
    let passed = traceShadow(start, select(local.toLight, sun.toLight, isSun), select(local.far, sun.far, isSun), !isSun && local.fromArea);
    sunLight *= select(vec3f(1.0), passed, isSun);
    localLight *= select(passed, vec3f(1.0), isSun);
  }
  return sunLight + localLight;
}

fn traceRay(origin: vec3f, direction: vec3f, spacing: f32, asks: bool, seed: vec2u) -> Ray {
  let random = randoms(vec3u(seed, 3u));
  let hit = traceBounce(origin + gi.toTracer, direction, random.x);
  var ray = Ray(vec3f(0.0), BOUNCE_MISS, vec3f(0.0), 0.0, 0u, 0u, BOUNCE_FRONT);
  if (hit.distance >= BOUNCE_MISS) {
    ray.light = skyRadiance(direction, SKY_SPREAD) * hit.passed;
    return ray;
  }
  ray.distance = (hit.distance + hit.height / max(-dot(hit.normal, direction), LEAST_STEEPNESS)) / spacing;
  ray.normal = pack4x8snorm(vec4f(hit.normal, 0.0));
  ray.flags = hit.side;
  if (hit.side == BOUNCE_BACK) {
    return ray;
  }
  // A strong emitter's light is sampled wherever it falls, and must not be counted again here.
  var light = select(hit.emission, vec3f(0.0), hit.glow >= gi.leastGlow);
  let position = origin + direction * hit.distance - hit.normal * hit.height;
  if (HAS_SUNS || HAS_LAMPS || EMITTERS) {
    light += hit.albedo / PI * directIrradiance(position, hit.normal, hit.normal * (hit.height + hit.margin), seed, random.y);
  }
  ray.flags |= select(0u, RAY_LIT, brightness(light) > 0.0) | select(0u, RAY_ASKS, asks);
  let cascade = cascadeAt(position, random.z);
  if (cascade < gi.cascadeCount) {
    ray.place = placeIn(cascade, position, hit.normal - direction);
    ray.albedo = packAlbedo(hit.albedo * hit.passed);
    ray.flags |= cascade << RAY_CASCADE_BIT;
  } else {
    light += hit.albedo * skyDiffuse(hit.normal);
  }
  ray.light = min(light * hit.passed, vec3f(BRIGHTEST_PACKED));
  return ray;
}
