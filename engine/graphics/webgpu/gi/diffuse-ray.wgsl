// The light that a ray of a probe or of the final gather brings, all but that of the probes on its last hit.
#import "../passes/brdf.wgsl"
#import "../passes/sky.wgsl"
#import "./hit-light.wgsl"
#import "./probes/lattice.wgsl"
#import "./constants.ts" as constants

// Whether any surface is a smooth metal.
override MIRRORS = false;

// Whether rays bounce on from matt surfaces that are near.
override NOOKS = false;

const MOST_BOUNCES = 3u;
// Radians. A panorama is read about as coarsely as a probe holds it, or its sun would be found by luck alone.
const SKY_SPREAD = 0.12;
// Of the light that falls on a surface.
const MEAN_COSINE = 2.0 / 3.0;
// A flatter ray might meet a wall before it met the true floor under a thickened one.
const LEAST_STEEPNESS = 0.6;

struct DiffuseRay {
  light: vec3f,
  // Of its first hit. The distance is BOUNCE_MISS if it has none.
  distance: f32,
  side: u32,
  firstNormal: vec3f,
  startsInside: bool,
  // Whether it met a source, or the light of one.
  isLit: bool,
  // What multiplies the probes' light on its last hit, and where in which cascade that lies.
  albedo: vec3f,
  normal: vec3f,
  place: vec3f,
  cascade: u32,
}

// The points of a sphere that touches a surface lie in cosine-weighted directions from there.
fn cosineDirection(normal: vec3f, random: vec2f) -> vec3f {
  let height = 1.0 - 2.0 * random.x;
  let around = 2.0 * PI * random.y;
  return normalize(normal * 1.001 + vec3f(vec2f(cos(around), sin(around)) * sqrt(1.0 - height * height), height).xzy);
}

// A hit that is nearer than `near` is in the same nook, of which the probes know little, so the ray bounces on from there.
fn traceDiffuse(origin: vec3f, heading: vec3f, near: f32, seed: vec2u) -> DiffuseRay {
  var ray = DiffuseRay();
  var start = origin;
  var direction = heading;
  var travelled = 0.0;
  var through = vec3f(1.0);
  for (var bounce = 0u; ; bounce++) {
    let random = randoms(vec3u(seed, 8u + 3u * bounce));
    let hit = traceBounce(start + gi.toTracer, direction, random.x);
    through *= hit.passed;
    ray.normal = hit.normal;
    if (bounce == 0u) {
      ray.distance = min(hit.distance + hit.height / max(-dot(hit.normal, direction), LEAST_STEEPNESS), BOUNCE_MISS);
      ray.side = select(hit.side, BOUNCE_FRONT, hit.distance >= BOUNCE_MISS);
      ray.firstNormal = hit.normal;
      ray.startsInside = hit.startsInside;
    }
    if (hit.distance >= BOUNCE_MISS) {
      ray.light += skyRadiance(direction, SKY_SPREAD) * through;
      break;
    }
    if (hit.side == BOUNCE_BACK) {
      break;
    }
    // A strong emitter's light is sampled wherever it falls, and must not be counted again here.
    var light = select(hit.emission, vec3f(0.0), hit.glow >= gi.leastGlow);
    let position = start + direction * hit.distance - hit.normal * hit.height;
    let lift = hit.normal * (hit.height + hit.margin);
    // No ray could find a lamp in a mirror, so the mirror scatters the lamp's light as a matt surface would.
    if (HAS_SUNS || HAS_LAMPS || EMITTERS) {
      let beams = beamsOn(position, hit.normal, lift, vec4f(random.y, randoms(vec3u(seed, 9u + 3u * bounce))), false);
      // Under a light, a non-metal's lobe takes its whole share from what is below it, though a rough one gives less back.
      let lobe = (1.0 - hit.metalness) * (dot(hit.dielectric, lobeAlbedo(hit.roughness, MEAN_COSINE)) - hit.dielectric.x * hit.color);
      light += (hit.color + lobe) / PI * (beams.sun.color + beams.local.color);
    }
    ray.isLit |= brightness(light) > 0.0;
    ray.light += light * through;
    travelled += hit.distance;
    let isMirrored = MIRRORS && hit.roughness < constants::ROUGHEST_TRACED && random.z < hit.metalness;
    if (bounce == MOST_BOUNCES || !(isMirrored || (NOOKS && travelled < near))) {
      ray.cascade = cascadeAt(position, fract(random.z * 256.0));
      if (ray.cascade < gi.cascadeCount) {
        ray.place = placeIn(ray.cascade, position, hit.normal - direction);
        ray.albedo = hit.albedo * through;
      } else {
        ray.light += hit.albedo * through * skyDiffuse(hit.normal);
      }
      break;
    }
    through *= hit.albedo;
    start = position + lift;
    direction = select(cosineDirection(hit.normal, randoms(vec3u(seed, 10u + 3u * bounce)).xy), reflect(direction, hit.normal), isMirrored);
  }
  ray.light = min(ray.light, vec3f(BRIGHTEST_PACKED));
  return ray;
}
