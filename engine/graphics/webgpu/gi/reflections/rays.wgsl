// Traces a layer's reflections: a ray from each texel's lobe, which goes on from smooth hits. The importer adds a tracer.
#import "../../path-tracer/brdf-sampling.wgsl"
#import "../hit-light.wgsl"
#import "../probes/surroundings.wgsl"
#import "./screen.wgsl"
#import "../constants.ts" as constants

@group(2) @binding(10) var gBuffer: texture_2d<u32>;
@group(2) @binding(11) var traced: texture_storage_2d<rg32uint, write>;

// What is seen in a mirror needs probes as much as what is seen directly.
override ASKS = true;
override SCREEN_FIRST = false;

// The surfaces that a ray may meet, the backs that it passes included.
const MOST_HITS = 4u;
// A ray goes on only if at least this share of its light would come back.
const LEAST_THROUGHPUT = 0.02;
// A hit is shaded at one point, where a smaller highlight would sparkle.
const LEAST_HIT_ROUGHNESS = 0.12;
// The sky is read from a level that is this share as rough as the lobe, which hardly widens that and hides its sun's noise.
const SKY_ROUGHNESS = 0.6;

struct Reflection {
  light: vec3f,
  // Of its first hit.
  distance: f32,
  guide: u32,
  isScattered: bool,
}

// Rays seldom find an emitter that is much smaller than their lobe, and shadow rays seldom find the lobe in one that is
// much larger. A small one matters only if it is bright, so rays take its radiance up to this, and shadow rays the rest.
fn brightestFound(alpha: f32, ambient: f32) -> f32 {
  return min(ambient / (4.0 * alpha * alpha + 1e-30), BRIGHTEST_PACKED);
}

// A guide also has this where its hit glows or is in the sun.
const GUIDE_BRIGHT = 0x8000u;

// What a hit looks like, coarsely. Neighbours that agree in it may share their light, and leave textures sharp.
fn guideOf(hit: Bounce) -> u32 {
  let shades = vec3u(sqrt(saturate((hit.color + hit.emission / max(0.5 * hit.glow, 1.0)) * hit.passed)) * 15.0 + 0.5);
  let side = dot(vec3u(step(vec3f(0.5), abs(hit.normal))), vec3u(1u, 2u, 4u));
  return dot(shades, vec3u(1u, 16u, 256u)) | (side << 12u);
}

// What picks a light and a point on it. Each 3 x 3 texels hold a lattice between them, since a mirror averages that many.
fn lightPoint(at: vec2i) -> vec4f {
  let rank = f32((at.x % 3) * 3 + at.y % 3);
  return fract(vec4f(5.0, 1.0, 4.0, 2.0) * (rank / 9.0) + vec4f(0.618034 * f32(history.serial & 1023u), evenTriple(vec2i(0), history.serial)));
}

fn surfaceOfHit(hit: Bounce, position: vec3f, direction: vec3f) -> Surface {
  let normal = select(hit.normal, hit.shading, dot(hit.shading, direction) < 0.0);
  let f0 = mix(vec3f(hit.dielectric.x), hit.color, hit.metalness);
  let f90 = vec3f(mix(hit.dielectric.y, 1.0, hit.metalness));
  return Surface(position, normal, hit.normal, -direction, hit.color * (1.0 - hit.metalness), f0, f90, hit.dielectric, hit.roughness, hit.emission);
}

// What a surface reflects of a beam. Of an emitter's highlight it shows only this share.
fn beamLight(surface: Surface, albedo: vec2f, beam: Beam, highlighted: f32) -> vec3f {
  var lit = surface;
  lit.diffuse *= f32(beam.glow == 0.0);
  lit.roughness = max(surface.roughness, select(LEAST_HIT_ROUGHNESS, LEAST_ROUGHNESS, beam.glow > 0.0));
  let lobes = reflected(lit, beam.toLight) / max(dot(surface.normal, beam.toLight), 1e-4);
  let light = select(lobes, lobes * highlighted + surface.diffuse * (pastGloss(surface, albedo) / PI), beam.glow > 0.0);
  return select(vec3f(0.0), light * beam.color, beam.sum > 0.0);
}

// The ray's start is a perfect metal, whose share the forward pass applies. That pass also has its lamps' highlights.
fn traceReflection(at: vec2i, gloss: Gloss, fromEye: vec3f) -> Reflection {
  let start = frame.eye + clearOf(fromEye, gloss.facet);
  var surface = Surface(start, gloss.normal, gloss.facet, -normalize(sightThrough(fromEye)), vec3f(0.0), vec3f(1.0), vec3f(1.0), vec2f(0.0), gloss.roughness, vec3f(0.0));
  var lift = gloss.facet * traceClearance(start + gi.toTracer);
  var result = Reflection(vec3f(0.0), 0.0, 0u, false);
  var through = vec3f(1.0);
  let ambient = brightness(lightIn(NO_SLOT, DIFFUSE_TILE, mapPlace(gloss.normal)));
  var hits = 0u;
  var isGuiding = true;
  for (var bounce = 0u; ; bounce++) {
    let seed = vec2u(u32(at.x + (at.y << 16u)), history.serial * 8u + bounce);
    let scattered = randoms(vec3u(seed, 1u));
    let alpha = tracedAlpha(surface.roughness);
    let albedo = lobeAlbedo(surface.roughness, abs(dot(surface.normal, surface.toEye)));
    let specular = (surface.f0 * albedo.x + surface.f90 * albedo.y) * multiscatterGain(surface, albedo);
    let goesOn = hits < MOST_HITS && brightness(through * specular) > LEAST_THROUGHPUT;
    let share = select(f32(goesOn) * tracedShare(surface.roughness), 1.0, bounce == 0u);
    let brightest = brightestFound(alpha, ambient);

    if ((HAS_SUNS || HAS_LAMPS || EMITTERS) && (bounce > 0u || (EMITTERS && alpha > 0.0))) {
      let random = select(lightPoint(at), vec4f(scattered.z, randoms(vec3u(seed, 2u))), bounce > 2u);
      let beams = beamsOn(surface.position, surface.normal, lift, random, bounce == 0u);
      result.guide |= select(0u, GUIDE_BRIGHT, isGuiding && brightness(beams.sun.color) > 0.5 * beams.sun.sum);
      let highlighted = 1.0 - share * min(3.0 * brightest / max(beams.local.glow, 1e-30), 1.0);
      result.light += through * (beamLight(surface, albedo, beams.sun, 0.0) + beamLight(surface, albedo, beams.local, highlighted));
    }
    if (bounce > 0u) {
      let mirrored = reflect(-surface.toEye, surface.normal);
      let around = surroundingsOf(surface.position, surface.normal, surface.facet + surface.toEye, mirrored, select(IN_VIEW, GLIMPSED, result.isScattered));
      let reflection = mix(around.glossy, around.diffuse, smoothstep(0.3, constants::ROUGHEST_GLOSS, surface.roughness));
      result.light += through * (surface.diffuse * pastGloss(surface, albedo) * around.diffuse + specular * reflection * (1.0 - share));
      through *= specular * share;
    }
    if (share == 0.0) {
      break;
    }

    // A narrow lobe is mostly a curve's spread within a pixel, which has no tail. Rays from one would only sparkle.
    let kept = vec2f(mix(0.8, 0.98, smoothstep(0.03, 0.1, alpha)), 1.0);
    let point = select(scattered.xy, evenPoint(select(at, at / 2, isSparse(gloss)), history.serial), !result.isScattered) * kept;
    result.isScattered |= alpha > MIRROR_ALPHA;
    let half = visibleNormal(basisAround(surface.normal), surface.toEye, vec2f(max(alpha, 1e-5)), point);
    var direction = reflect(-surface.toEye, half);
    // A ray that a bump sends into its own surface is mirrored out again.
    direction = normalize(direction - surface.facet * (2.0 * min(dot(direction, surface.facet) - 0.005, 0.0)));
    var hit = Bounce();
    var gone = 0.0;
    var onScreen = false;
    if (SCREEN_FIRST && bounce == 0u) {
      let found = traceScreen(start - frame.eye, direction);
      onScreen = found.words.x != 0u;
      hit = screenBounce(found);
      // The world's tracer must start outside what it has thickened.
      gone = select(max(0.99 * found.distance - 4.0 * length(lift), 0.0), 0.0, onScreen);
    }
    let origin = surface.position + select(lift, vec3f(0.0), onScreen);
    // A one-sided face is not drawn from behind, and is not reflected from there either.
    for (var passing = !onScreen; passing; passing = hit.side == BOUNCE_BACK && hit.distance < BOUNCE_MISS && hits < MOST_HITS) {
      hit = traceBounce(origin + direction * gone + gi.toTracer, direction, scattered.z);
      through *= hit.passed;
      let isBack = hit.side == BOUNCE_BACK && hit.distance < BOUNCE_MISS;
      gone += select(0.0, hit.distance + 4.0 * hit.margin, isBack);
      hits += u32(isBack);
    }
    hits++;
    if (bounce == 0u) {
      result.distance = gone + hit.distance;
    }
    // It tells of the last thing that is seen by way of mirrors alone.
    isGuiding &= bounce == 0u || (brightness(surface.f0) > 0.3 && alpha <= MIRROR_ALPHA);
    if (isGuiding) {
      result.guide = select(guideOf(hit), 0u, hit.distance >= BOUNCE_MISS) | select(0u, GUIDE_BRIGHT, brightness(hit.emission) > 0.0);
    }
    if (hit.distance >= BOUNCE_MISS) {
      result.light += through * skyReflection(direction, SKY_ROUGHNESS * sqrt(alpha));
      break;
    }
    if (hit.side == BOUNCE_BACK) {
      break;
    }
    result.light += through * hit.emission * select(1.0, min(3.0 * brightest / hit.glow, 1.0), hit.glow >= gi.leastGlow);
    surface = surfaceOfHit(hit, origin + direction * (gone + hit.distance) - hit.normal * hit.height, direction);
    lift = hit.normal * (hit.height + hit.margin + f32(onScreen) * traceClearance(surface.position + gi.toTracer));
  }
  return result;
}

// The gloss buffer may hold only what is glossy, so what hides that is found in the G-buffer.
fn isHidden(gloss: Gloss, at: vec2i) -> bool {
  let size = vec2i(textureDimensions(gBuffer));
  let first = vec2i((vec2f(at) + 0.5) / vec2f(layerSize()) * vec2f(size) - 0.5);
  var farthest = 0u;
  for (var i = 0; i < 4; i++) {
    farthest = max(farthest, textureLoad(gBuffer, min(first + vec2i(i & 1, i >> 1u), size - 1), 0).x - 1u);
  }
  return farthest < bitcast<u32>(0.95 * gloss.depth);
}

// A thread has 2 x 2 texels, so that none idles where only one of them has a ray.
@compute @workgroup_size(8, 8)
fn traceReflections(@builtin(global_invocation_id) id: vec3u) {
  let size = layerSize();
  var due = 0u;
  var hasRough = false;
  for (var i = 0u; i < 4u; i++) {
    let index = (0x2130u >> (4u * ((i + history.serial) & 3u))) & 3u;
    let at = vec2i(2u * id.xy + vec2u(index & 1u, index >> 1u));
    let gloss = glossAt(at);
    let isRough = isSparse(gloss);
    if (gloss.isTraced && !(isRough && hasRough) && !isHidden(gloss, at)) {
      due |= 1u << index;
      hasRough |= isRough;
    } else if (all(at < size)) {
      textureStore(traced, sharedTexel(at), vec4u(0u));
    }
  }
  for (; due != 0u; due &= due - 1u) {
    let index = countTrailingZeros(due);
    let at = vec2i(2u * id.xy + vec2u(index & 1u, index >> 1u));
    let gloss = glossAt(at);
    // A still picture moves its rays about each texel, which smooths the edges in a mirror.
    let jitter = (evenTriple(vec2i(0), 3u * history.serial).zx - 0.5) * f32(history.stirred == 0u);
    let aside = unproject((vec2f(at) + 0.5 + jitter) / vec2f(size), gloss.depth);
    let sight = normalize(sightThrough(aside));
    let fromEye = aside - sight * (dot(aside - gloss.fromEye, gloss.facet) / min(dot(sight, gloss.facet), -0.05));
    let found = traceReflection(at, gloss, fromEye);
    let reach = min(found.distance, 1e6 * gloss.depth);
    let calm = calmAt(frame.eye + fromEye + reflect(sight, gloss.normal) * reach);
    let notes = u32(reach / (reach + gloss.depth) * REACH_STEPS + 0.5) | RAY_TRACED | select(0u, RAY_SCATTERED, found.isScattered) | (u32(calm * 15.0) << RAY_CALM_BIT) | (found.guide << RAY_GUIDE_BIT);
    textureStore(traced, sharedTexel(at), vec4u(packLight(found.light, 0.5), notes, 0u, 0u));
  }
}
