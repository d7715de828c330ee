// Reads the probes that the CPU has traced. See atlases.ts for what the textures hold.
#import "../../probes/octahedral-map.wgsl"
#import "../../probes/weights.wgsl"
#import "../../probes/lattice.ts" as lattice
#import "../../probes/settings.ts" as settings
#import "./constants.ts" as constants

const SHIFT_STEP: f32 = lattice::SHIFT_STEP;
const ATLAS_COLUMNS: u32 = constants::ATLAS_COLUMNS;
const DEPTH_TILE: f32 = constants::DEPTH_TILE;
const LIGHT_TILE: f32 = constants::LIGHT_TILE;

// A probe that has not been traced counts for this, so that it outweighs only those that cannot see the surface.
const AWAITED_WEIGHT = 0.03;

// Probes that weigh less than this between them may not see the surface. The second look is this many spacings off.
const SURE_WEIGHT = 0.02;
const SECOND_LOOK = 0.4;

struct Probes {
  // For each cascade, the first lattice point of its window and its spacing, and what its edge fades around.
  corners: array<vec4f, settings::MAX_CASCADES>,
  middles: array<vec4f, settings::MAX_CASCADES>,
  // What lights a surface whose own probes have not been traced yet: indoors, the sky would be a flash.
  typical: vec3f,
  cascadeCount: f32,
  // The size of a texel in the atlas of depths, and in that of light.
  atlasTexels: vec4f,
  intensity: f32,
}

@group(0) @binding(0) var<uniform> probes: Probes;
@group(0) @binding(0) var probeGrid: texture_2d<u32>;
@group(0) @binding(0) var probeDepths: texture_2d<f32>;
@group(0) @binding(0) var probeLights: texture_2d<f32>;
@group(0) @binding(0) var probeSampler: sampler;

struct Surroundings {
  // What a white Lambert surface shows.
  diffuse: vec3f,
  // The radiance in the mirrored direction, and the share of that which is open sky.
  glossy: vec4f,
}

struct Weighed {
  // The sum of the weights is in its last lane.
  diffuse: vec4f,
  glossy: vec4f,
  // The weight of the probes that have not been traced.
  awaited: f32,
}

fn probeTile(slot: u32) -> vec2f {
  return vec2f(vec2u(slot % ATLAS_COLUMNS, slot / ATLAS_COLUMNS));
}

// `which` is 0 for the diffuse light and 1 for the radiance. `place` is from `mapPlace`.
fn probeLight(tile: vec2f, which: f32, place: vec2f) -> vec4f {
  let texel = (vec2f(2.0 * tile.x + which, tile.y) * LIGHT_TILE) + 0.5 + 0.5 * place;
  return textureSampleLevel(probeLights, probeSampler, texel * probes.atlasTexels.zw, 0.0);
}

// Filtering may leave the power of two a little off.
fn probeScale(diffuse: vec4f) -> f32 {
  return exp2(round(diffuse.a));
}

// The eight probes around a place in a cascade's window, each times its weight.
fn weighProbes(cascade: i32, place: vec3f, normal: vec3f, mirroring: vec2f, isGlossy: bool) -> Weighed {
  let facing = mapPlace(normal);
  var sum = Weighed(vec4f(0.0), vec4f(0.0), 0.0);
  // One probe that sees the surface stands for those that are awaited.
  var unsure = 1.0;
  for (var i = 0; i < 8; i++) {
    let point = vec3i(place) + vec3i(i & 1, (i >> 1u) & 1, i >> 2u);
    let word = textureLoad(probeGrid, vec2i(point.x + 32 * point.y, point.z + 32 * cascade), 0).x;
    let offset = place - vec3f(point);
    let fromProbe = offset - vec3f(vec3i(vec3u(word) << vec3u(11u, 6u, 1u)) >> vec3u(27u)) * SHIFT_STEP;
    let shares = 1.0 - abs(offset);
    let nearness = shares.x * shares.y * shares.z;
    let front = frontWeight(-dot(fromProbe, normal));
    if (word == 0u) {
      sum.awaited += nearness * front * AWAITED_WEIGHT;
    } else if ((word & 0x8000u) != 0u) {
      let tile = probeTile(word & 0x7fffu);
      let uv = (tile * DEPTH_TILE + 1.0 + mapPlace(fromProbe)) * probes.atlasTexels.xy;
      let visible = visibilityAt(length(fromProbe), textureSampleLevel(probeDepths, probeSampler, uv, 0.0).xy * FARTHEST);
      let weight = nearness * max(front, BEHIND_WEIGHT) * visible;
      let light = probeLight(tile, 0.0, facing);
      let scale = probeScale(light);
      unsure = min(unsure, 1.0 - visible * front);
      sum.diffuse += vec4f(light.rgb * scale, 1.0) * weight;
      if (isGlossy) {
        sum.glossy += probeLight(tile, 1.0, mirroring) * vec4f(vec3f(scale), 1.0) * weight;
      }
    }
  }
  sum.awaited *= unsure;
  return sum;
}

fn surroundingsOf(surface: Surface, mirrored: vec3f, isGlossy: bool) -> Surroundings {
  let mirroring = mapPlace(mirrored);
  let depth = dot(surface.position - frame.eye, frame.forward);
  // With MSAA a pixel's middle may lie past the edge of its triangle, and so behind the next wall of a corner.
  let overshoot = pixelWidthAt(depth) / max(dot(surface.facet, surface.toEye), 0.1);
  var around = Surroundings(vec3f(0.0), vec4f(0.0));
  // What no cascade has given yet, and the part of it that is the sky's because none covers it.
  var left = 1.0;
  var beyond = 1.0;
  for (var cascade = 0; cascade < i32(probes.cascadeCount) && left > 0.001; cascade++) {
    let window = probes.corners[cascade];
    let covered = windowCoverage(surface.position - probes.middles[cascade].xyz, window.w);
    let place = (surface.position - window.xyz) / window.w + surface.facet * SURFACE_BIAS;
    var sum = Weighed(vec4f(0.0), vec4f(0.0), 0.0);
    // In a nook that no probe is sure to see, the way to the eye is known to be free. A second look is taken from there.
    for (var look = 0; look < 2 && covered > 0.0 && sum.diffuse.w < SURE_WEIGHT; look++) {
      let toEye = select(clamp(overshoot / window.w, SURFACE_BIAS, SECOND_LOOK), min(SECOND_LOOK, depth / window.w), look > 0);
      let more = weighProbes(cascade, place + surface.toEye * toEye, surface.normal, mirroring, isGlossy);
      let share = select(1.0, SURE_WEIGHT - sum.diffuse.w, look > 0);
      sum = Weighed(sum.diffuse + more.diffuse * share, sum.glossy + more.glossy * share, select(more.awaited, min(sum.awaited, more.awaited * share), look > 0));
    }
    let share = left * covered / max(sum.diffuse.w + sum.awaited, 1e-30);
    around.diffuse += sum.diffuse.rgb * share;
    around.glossy += sum.glossy * share;
    left -= sum.diffuse.w * share;
    beyond *= 1.0 - covered;
  }
  let sky = min(beyond, left);
  let typical = probes.typical * (left - sky);
  around.diffuse += typical + skyDiffuse(surface.normal) * sky;
  around.glossy += vec4f(typical + skyDiffuse(mirrored) * sky, sky);
  return around;
}
