#import "../gpu-scene/bvh/rays.wgsl"
#import "../../raster/sky/sky.wgsl"
#import "./brdf-sampling.wgsl"
#import "./constants.ts" as constants

// Whether the scene has glass or blended surfaces.
override SEE_THROUGH = false;

@group(0) @binding(4) var lobeTable: texture_2d<f32>;

const ENDLESS: f32 = constants::ENDLESS;
// A shadow ray that has passed this many surfaces is taken to be blocked.
const MOST_LAYERS = 64u;

struct Ray {
  origin: vec3f,
  direction: vec3f,
  far: f32,
  mask: u32,
  // The length that was stepped over to get past a see-through surface, in which an opaque one may lie.
  skipped: f32,
  // The see-through instance whose front it last passed.
  entered: u32,
}

// What a ray finds at a hit.
struct Interaction {
  surface: Surface,
  margin: f32,
  // The weights of f0 and f90 in the glossy lobe's albedo.
  albedo: vec2f,
  // How much of the surface is there, what that emits, and the share of light that goes straight on.
  present: f32,
  emitted: vec3f,
  passed: vec3f,
  unlit: bool,
}

fn newRay(origin: vec3f, direction: vec3f, far: f32, mask: u32) -> Ray {
  return Ray(origin, direction, far, mask, 0.0, NO_INSTANCE);
}

fn hasFlag(instance: u32, flag: u32) -> bool {
  return (tracedInstances[instance].flags & flag) != 0u;
}

fn nextHit(ray: Ray) -> Hit {
  if (!SEE_THROUGH) {
    return closestHit(ray.origin, ray.direction, ray.far, ray.mask);
  }
  // Without a look at what was skipped, a glass that stands on a table would open a hole in it.
  var hit: Hit;
  for (var back = ray.skipped; ; back = 0.0) {
    let mask = ray.mask | select(0u, TRACE_OPAQUE, back > 0.0);
    hit = closestHit(ray.origin - ray.direction * back, ray.direction, select(ray.far, back, back > 0.0), mask);
    hit.distance -= back;
    if (back == 0.0 || hit.instance != NO_INSTANCE) {
      break;
    }
  }
  return hit;
}

fn tabledAlbedo(surface: Surface) -> vec2f {
  let side = vec2f(textureDimensions(lobeTable));
  let at = vec2f(sqrt(saturate(dot(surface.normal, surface.toEye))), surface.roughness);
  return textureSampleLevel(lobeTable, skySampler, (at * (side - 1.0) + 0.5) / side, 0.0).xy;
}

// A smooth or mapped normal may face away from the ray, and is then turned just enough.
fn facingEye(normal: vec3f, toEye: vec3f) -> vec3f {
  return normalize(normal + toEye * max(0.0, 1e-3 - dot(normal, toEye)));
}

// The camera sees no back of a one-sided surface, just as it is drawn. Other rays do, except on their way out of a
// see-through solid, which dims them once.
fn interactionAt(ray: Ray, hit: Hit, fromCamera: bool) -> Interaction {
  let found = surfaceAt(hit);
  let material = found.material;
  let drawn = hit.front || isDoubleSided(material);
  var surface: Surface;
  surface.position = found.position;
  surface.facet = found.facet;
  surface.toEye = -ray.direction;
  surface.normal = facingEye(found.normal, surface.toEye);
  surface.roughness = clamp(material.roughness, LEAST_ROUGHNESS, 1.0);
  applyMaterial(&surface, material);
  var albedo = vec2f(1.0, 0.0);
  if (isGlossy(surface)) {
    albedo = tabledAlbedo(surface);
  }
  let present = select(material.opacity, 0.0, !drawn && (fromCamera || ray.entered == hit.instance));
  let emitted = select(surface.emitted, material.color, isUnlit(material)) * select(0.0, present, drawn);
  let passed = 1.0 - present + present * transmitted(surface, material, albedo);
  return Interaction(surface, found.margin, albedo, present, emitted, passed, isUnlit(material));
}

// The rest of a ray that goes straight on.
fn beyond(ray: Ray, hit: Hit, interaction: Interaction) -> Ray {
  let step = interaction.margin / max(dot(interaction.surface.facet, -ray.direction), 1e-3);
  let seeThrough = !hasFlag(hit.instance, TRACE_OPAQUE);
  let origin = interaction.surface.position + ray.direction * step;
  let entered = select(select(ray.entered, NO_INSTANCE, ray.entered == hit.instance), hit.instance, hit.front);
  return Ray(origin, ray.direction, ray.far - hit.distance - step, ray.mask, select(0.0, 2.0 * step, seeThrough), entered);
}

// The share of light that gets along a ray. It must dim as a path does, which `transmittance` does not quite.
fn shadowTransmittance(whole: Ray) -> vec3f {
  if (!SEE_THROUGH) {
    return vec3f(f32(!anyHit(whole.origin, whole.direction, whole.far, whole.mask)));
  }
  var ray = whole;
  var passed = vec3f(1.0);
  for (var layer = 0u; layer < MOST_LAYERS; layer++) {
    let hit = nextHit(ray);
    if (hit.instance == NO_INSTANCE) {
      return passed;
    }
    if (hasFlag(hit.instance, TRACE_OPAQUE)) {
      break;
    }
    let interaction = interactionAt(ray, hit, false);
    passed *= interaction.passed;
    ray = beyond(ray, hit, interaction);
  }
  return vec3f(0.0);
}
