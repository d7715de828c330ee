// The light that a ray of a probe or of the final gather brings, all but that of the probes on its last hit.
#import "../../raster/shading/brdf.wgsl"
#import "../../raster/sky/sky.wgsl"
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
// The `glow` of an emitter that is found in a mirror, at most, over the light where the ray starts.
const BRIGHTEST_MIRRORED = 100.0;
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
// `ambient` is about the brightness of the light where it starts.
fn traceDiffuse(origin: vec3f, heading: vec3f, near: f32, ambient: f32, seed: vec2u) -> DiffuseRay {
  var ray = DiffuseRay();
  var start = origin;
  var direction = heading;
  // The most of a strong emitter's `glow` that counts. Its light is sampled wherever it falls, but for that by a mirror.
  var counted = 0.0;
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
    var light = hit.emission * select(1.0, min(counted / hit.glow, 1.0), hit.glow >= gi.leastGlow);
    let isMirrored = MIRRORS && bounce < MOST_BOUNCES && hit.roughness < constants::ROUGHEST_TRACED && random.z < hit.metalness;
    counted = select(0.0, BRIGHTEST_MIRRORED * ambient, isMirrored);
    let position = start + direction * hit.distance - hit.normal * hit.height;
    let lift = hit.normal * (hit.height + hit.margin);
    // Rays would seldom find a lamp or a small emitter in a mirror, so it scatters their light as a matt surface would.
    if (HAS_SUNS || HAS_LAMPS || EMITTERS) {
      let beams = beamsOn(position, hit.normal, lift, vec4f(random.y, randoms(vec3u(seed, 9u + 3u * bounce))), false);
      // Under a light, a non-metal's lobe takes its whole share from what is below it, though a rough one gives less back.
      let lobe = (1.0 - hit.metalness) * (dot(hit.dielectric, lobeAlbedo(hit.roughness, MEAN_COSINE)) - hit.dielectric.x * hit.color);
      light += (hit.color + lobe) / PI * (beams.sun.color + beams.local.color * select(1.0, saturate(1.0 - counted / beams.local.glow), beams.local.glow > 0.0));
    }
    ray.isLit |= brightness(light) > 0.0;
    ray.light += light * through;
    travelled += hit.distance;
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
