// Follows a reflected ray, which goes on from smooth hits and through glass.
#import "../../../materials/extensions/ior.wgsl"
#import "../../../raster/fog/air.wgsl"
#import "./hit.wgsl"
#import "./scatter.wgsl"
#import "./screen.wgsl"

@group(2) @binding(12) var<uniform> fog: Fog;

// What is seen in a mirror needs probes as much as what is seen directly.
override ASKS = true;
override SCREEN_FIRST = false;
// Whether the tracer holds glass, and whether any surface has a coat.
override GLASS_HITS = false;
override COATS = false;

// The surfaces that a ray may meet, the backs that it passes included, and besides those the faces of glass that bend it.
const MOST_HITS = 4u;
const MOST_CROSSINGS = 8u;
// A ray goes on only if at least this share of its light would come back.
const LEAST_THROUGHPUT = 0.02;
// The sky is read from a level that is this share as rough as the lobe, which hardly widens that and hides its sun's noise.
const SKY_ROUGHNESS = 0.6;

struct Reflection {
  light: vec3f,
  // Of its first hit that is not glass.
  distance: f32,
  guide: u32,
  isScattered: bool,
}

// Rays seldom find an emitter that is much smaller than their lobe, and shadow rays seldom find the lobe in one that is
// much larger. A small one matters only if it is bright, so rays take its radiance up to this, and shadow rays the rest.
// This is that rest, of an emitter with such a `glow`, in a lobe of which `share` is traced.
fn notFound(share: f32, alpha: f32, ambient: f32, glow: f32) -> f32 {
  let brightest = min(ambient / (4.0 * alpha * alpha + 1e-30), BRIGHTEST_PACKED);
  return 1.0 - share * min(3.0 * brightest / max(glow, 1e-30), 1.0);
}

// What picks a light and a point on it. Each 3 x 3 texels hold a lattice between them, since a mirror averages that many.
fn lightPoint(at: vec2i) -> vec4f {
  let rank = f32((at.x % 3) * 3 + at.y % 3);
  return fract(vec4f(5.0, 1.0, 4.0, 2.0) * (rank / 9.0) + vec4f(0.618034 * f32(history.serial & 1023u), evenTriple(vec2i(0), history.serial)));
}

// A straight part of a path. One that lets nothing through is not there.
struct Leg {
  origin: vec3f,
  direction: vec3f,
  through: vec3f,
  // That of the lobe which it is drawn from.
  alpha: f32,
  hits: u32,
  // Whether it has come by way of a rough lobe, or of mirrors and glass alone, or of glass alone.
  isScattered: bool,
  isGuiding: bool,
  isFirst: bool,
  inGlass: bool,
}

fn isThere(leg: Leg) -> bool {
  return brightness(leg.through) > 0.0;
}

// The share of a lobe that is traced and not taken from the probes. `weight` is the part of the pixel that it makes.
fn shareTraced(leg: Leg, weight: vec3f, roughness: f32) -> f32 {
  return f32(leg.hits < MOST_HITS && brightness(weight) > LEAST_THROUGHPUT) * tracedShare(roughness);
}

fn reflectedLeg(leg: Leg, surface: Surface, lift: vec3f, through: vec3f, point: vec2f) -> Leg {
  let alpha = tracedAlpha(surface.roughness);
  let isGuiding = leg.isGuiding && brightness(surface.f0) > 0.3 && alpha <= MIRROR_ALPHA;
  return Leg(surface.position + lift, reflectedRay(surface, alpha, point), through, alpha, leg.hits, leg.isScattered || alpha > MIRROR_ALPHA, isGuiding, false, leg.inGlass);
}

// Takes a leg through a face of glass. From inside a solid, all of it leaves or else all is reflected.
fn crossedLeg(leg: Leg, surface: Surface, hit: Bounce, lift: vec3f, through: vec3f, point: vec2f) -> Leg {
  let enters = hit.isSolid && hit.side == BOUNCE_FRONT;
  let leaves = hit.isSolid && !enters && leg.inGlass;
  let ior = iorOf(hit.reflectance);
  let alpha = tracedAlpha(surface.roughness) * select(saturate(2.0 * ior - 2.0), 1.0, enters || leaves) * f32(enters || leaves || !hit.isSolid);
  let direction = transmittedRay(surface, alpha, point, select(select(1.0, ior, leaves), 1.0 / ior, enters));
  let stays = all(direction == vec3f(0.0));
  var next = leg;
  next.origin = surface.position + select(-lift, lift, stays);
  next.direction = select(direction, reflectedRay(surface, alpha, point), stays);
  next.through = through * exp(-hit.absorption * select(0.0, hit.distance, leaves));
  next.alpha = max(leg.alpha, alpha);
  next.hits--;
  next.isScattered |= alpha > MIRROR_ALPHA;
  next.inGlass = select(leg.inGlass, enters || stays, hit.isSolid);
  return next;
}

// Its first surface. The distance counts from its origin.
fn traceLeg(leg: ptr<function, Leg>, lift: vec3f, triesScreen: bool, random: f32) -> Bounce {
  var hit = Bounce();
  var gone = 0.0;
  var onScreen = false;
  if (SCREEN_FIRST && triesScreen) {
    let found = traceScreen(leg.origin - lift - frame.eye, leg.direction);
    onScreen = found.words.x != 0u;
    hit = screenBounce(found);
    leg.origin -= lift * f32(onScreen);
    hit.margin += traceClearance(leg.origin + leg.direction * hit.distance + gi.toTracer);
    // The world's tracer must start outside what it has thickened.
    gone = select(max(0.99 * found.distance - 4.0 * length(lift), 0.0), 0.0, onScreen);
  }
  // A one-sided face is not drawn from behind, and is not reflected from there either.
  for (var passing = !onScreen; passing; passing = hit.side == BOUNCE_BACK && hit.distance < BOUNCE_MISS && leg.hits < MOST_HITS) {
    hit = traceBounce(leg.origin + leg.direction * gone + gi.toTracer, leg.direction, random);
    leg.through *= hit.passed;
    let isBack = hit.side == BOUNCE_BACK && hit.distance < BOUNCE_MISS;
    gone += select(0.0, hit.distance + 4.0 * hit.margin, isBack);
    leg.hits += u32(isBack);
  }
  leg.hits++;
  hit.distance += gone;
  return hit;
}

// The forward pass applies the first surface's share, and has its lamps' highlights. Glass and coats split a path: their
// reflection waits until the rest has ended, or is left to the probes if another is waiting. One loop does all, so that the
// shader holds one copy of the tracer's walk.
fn traceReflection(at: vec2i, gloss: Gloss, fromEye: vec3f) -> Reflection {
  var surface = mirrorAt(frame.eye + clearOf(fromEye, gloss.facet), gloss.normal, gloss.facet, -normalize(sightThrough(fromEye)), gloss.roughness);
  var lift = gloss.facet * traceClearance(surface.position + gi.toTracer);
  var result = Reflection(vec3f(0.0), 0.0, 0u, false);
  let ambient = brightness(lightIn(NO_SLOT, DIFFUSE_TILE, mapPlace(gloss.normal)));
  var leg = Leg();
  leg.through = vec3f(1.0);
  var waiting = Leg();
  var hit = Bounce();
  var crossings = 0u;
  for (var bounce = 0u; ; bounce++) {
    let seed = vec2u(u32(at.x + (at.y << 16u)), history.serial * 64u + bounce);
    let scattered = randoms(vec3u(seed, 1u));
    let point = select(scattered.xy, evenPoint(select(at, at / 2, isSparse(gloss)), history.serial), !leg.isScattered);
    let isGlass = GLASS_HITS && hit.transmission * (1.0 - hit.metalness) > 0.0;
    // The far side of a solid has been paid for on the way in.
    let isInnerWall = isGlass && hit.isSolid && hit.side != BOUNCE_FRONT;
    var transmitted = leg.through;
    var next = Leg();

    if (isThere(leg) && !isInnerWall) {
      let cosine = abs(dot(surface.normal, surface.toEye));
      let albedo = lobeAlbedo(surface.roughness, cosine);
      let coated = select(0.0, hit.coat.x * mix(0.04, 1.0, schlickWeight(cosine)), COATS);
      let coat = mirrorAt(surface.position, surface.normal, surface.facet, surface.toEye, hit.coat.y);
      let under = leg.through * (1.0 - coated);
      let specular = under * (surface.f0 * albedo.x + surface.f90 * albedo.y) * multiscatterGain(surface, albedo);
      let inner = specular * f32(!isGlass);
      let outer = leg.through * coated + specular - inner;
      let outerRoughness = select(coat.roughness, surface.roughness, isGlass);
      let innerShare = select(shareTraced(leg, inner, surface.roughness), 1.0, bounce == 0u);
      let outerShare = shareTraced(leg, outer, outerRoughness) * f32(!isThere(waiting) && !leg.isScattered);
      let alpha = tracedAlpha(surface.roughness);

      if ((HAS_SUNS || HAS_LAMPS || EMITTERS) && (bounce > 0u || (EMITTERS && alpha > 0.0))) {
        let random = select(lightPoint(at), vec4f(scattered.z, randoms(vec3u(seed, 2u))), bounce > 2u);
        let beams = beamsOn(surface.position, surface.normal, lift, random, bounce == 0u);
        result.guide |= select(0u, GUIDE_BRIGHT, leg.isGuiding && brightness(beams.sun.color) > 0.5 * beams.sun.sum);
        let highlighted = notFound(select(innerShare, outerShare, isGlass), alpha, ambient, beams.local.glow);
        result.light += under * (beamLight(surface, albedo, beams.sun, 0.0) + beamLight(surface, albedo, beams.local, highlighted));
        if (COATS && coated > 0.0) {
          let onCoat = notFound(outerShare, tracedAlpha(coat.roughness), ambient, beams.local.glow);
          result.light += leg.through * coated * (beamLight(coat, albedo, beams.sun, 0.0) + beamLight(coat, albedo, beams.local, onCoat));
        }
      }
      if (bounce > 0u) {
        let mirrored = reflect(-surface.toEye, surface.normal);
        let around = surroundingsOf(surface.position, surface.normal, surface.facet + surface.toEye, mirrored, select(IN_VIEW, GLIMPSED, leg.isScattered));
        result.light += under * surface.diffuse * pastGloss(surface, albedo) * around.diffuse;
        result.light += inner * (1.0 - innerShare) * probedReflection(around, surface.roughness);
        result.light += outer * (1.0 - outerShare) * probedReflection(around, outerRoughness);
      }
      transmitted = under * hit.color * (hit.transmission * (1.0 - hit.metalness) * pastGloss(surface, albedo));
      next = reflectedLeg(leg, surface, lift, inner * innerShare, point);
      if ((GLASS_HITS || COATS) && outerShare > 0.0) {
        var top = coat;
        top.roughness = outerRoughness;
        waiting = reflectedLeg(leg, top, lift, outer * outerShare, point);
        waiting.isGuiding = false;
      }
    }
    if (isGlass && isThere(leg)) {
      next = crossedLeg(leg, surface, hit, lift, transmitted, point);
      crossings++;
    }
    leg = next;
    leg.isGuiding |= bounce == 0u;
    leg.isFirst |= bounce == 0u;
    if ((GLASS_HITS || COATS) && !isThere(leg)) {
      leg = waiting;
      waiting = Leg();
    }
    if (!isThere(leg)) {
      break;
    }

    // A rough lobe would blur what glass does to it, so there that only tints.
    meetsGlass = GLASS_HITS && (leg.inGlass || !leg.isScattered) && crossings < MOST_CROSSINGS;
    hit = traceLeg(&leg, lift, bounce == 0u, scattered.z);
    let misses = hit.distance >= BOUNCE_MISS;
    result.isScattered |= leg.isScattered;
    result.distance += select(0.0, hit.distance, leg.isFirst);
    if (leg.isGuiding) {
      result.guide = select(guideOf(hit), 0u, misses) | select(0u, GUIDE_BRIGHT, brightness(hit.emission) > 0.0);
    }
    let kept = keptOverMetres(select(hit.distance, metresToSky(leg.direction), misses));
    result.light += leg.through * fogRadiance(leg.direction) * (1.0 - kept);
    leg.through *= kept;
    if (misses) {
      result.light += leg.through * skyReflection(leg.direction, SKY_ROUGHNESS * sqrt(leg.alpha));
    }
    if (misses || hit.side == BOUNCE_BACK) {
      leg = Leg();
      if (!isThere(waiting)) {
        break;
      }
    }
    result.light += leg.through * hit.emission * select(1.0, 1.0 - notFound(1.0, leg.alpha, ambient, hit.glow), hit.glow >= gi.leastGlow);
    surface = surfaceOfHit(hit, leg.origin + leg.direction * hit.distance - hit.normal * hit.height, leg.direction);
    lift = hit.normal * (hit.height + hit.margin);
  }
  return result;
}
