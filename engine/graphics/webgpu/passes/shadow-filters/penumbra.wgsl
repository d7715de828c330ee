// Percentage-closer soft shadows (Fernando, 2005). The taps are the same for every pixel, so there is no noise.
#import "./tint.wgsl"

const SEARCH_TAPS = 32.0;
// The filter has this many taps for each texel of its radius, within limits.
const TAPS_PER_TEXEL = 6.0;
const FEWEST_TAPS = 24.0;
const MOST_TAPS = 192.0;
// This share of them fades out at the rim, so that their count can change without a step.
const FADING = 0.15;
// Between these radii in texels, the sharp filter gives way to the soft one.
const SHARP_RADIUS = 1.0;
const SOFT_RADIUS = 3.0;

// What the depth pyramid knows of the casters around a point.
struct Bound {
  // No penumbra that reaches the point has a greater radius.
  reach: f32,
  // The height of the highest caster there that cannot be the surface itself.
  height: f32,
}

struct Blockers {
  height: f32,
  // From 0, where the search found none and the height is the pyramid's, to 1.
  found: f32,
}

// A cell of the coarsest level, as an offset.
fn widestReach(kernel: Kernel) -> f32 {
  return kernel.texel * kernel.atlas.tileSize / f32(COARSEST_CELLS);
}

// The nearer the highest caster, the smaller the neighbourhood that matters, in which the highest may be nearer still.
fn boundFor(kernel: Kernel, widest: f32) -> Bound {
  var bound = Bound(min(widest, widestReach(kernel)), 0.0);
  let tileWidth = kernel.texel * kernel.atlas.tileSize;
  let firstTile = select(0u, places.firstLampTile, kernel.faceCount > 0.0);
  var side = 0u;
  while (bound.reach > SHARP_RADIUS * kernel.texel) {
    // A lamp's taps are turned against its cells, and spread toward the corners of a face.
    let cell = bound.reach * select(1.0, 1.5, kernel.faceCount > 0.0);
    let finer = clamp(1u << u32(max(log2(tileWidth / cell), 0.0)), COARSEST_CELLS, FINEST_CELLS);
    if (finer <= side) {
      break;
    }
    side = finer;
    var highest = 0.0;
    bound.height = 0.0;
    for (var i = 0; i < 9; i++) {
      let offset = vec2f(vec2i(i % 3, i / 3) - 1) * bound.reach;
      let tap = tapAt(kernel, offset);
      let at = vec2u(tap.uv * f32(side));
      let height = heightOf(tap, shadowPyramids[(firstTile + u32(tap.tile)) * TILE_CELLS + levelStart(side) + at.y * side + at.x]);
      highest = max(highest, height);
      bound.height = max(bound.height, select(0.0, height, height > ownHeight(kernel, offset, 1.5 * kernel.atlas.tileSize / f32(side))));
    }
    bound.reach = min(bound.reach, highest * kernel.radius);
  }
  return bound;
}

// The mean height of the casters that hide some of the light, each weighed by how much of it they hide.
fn findBlockers(map: texture_depth_2d, kernel: Kernel, bound: Bound, ofGlass: bool) -> Blockers {
  var sum = vec2f(0.0);
  for (var i = 0.0; i < SEARCH_TAPS; i += 1.0) {
    // They crowd toward the middle, where a caster that touches the surface is.
    let point = onSpiral(i, SEARCH_TAPS);
    let share = dot(point, point);
    let offset = point * (sqrt(share) * bound.reach);
    let tap = tapAt(kernel, offset);
    var height: f32;
    if (ofGlass) {
      height = tintAt(map, kernel, tap, vec2i(tap.at / 2.0)).glassHeight;
    } else {
      height = heightOf(tap, textureLoad(map, vec2i(tap.at), 0));
    }
    if (height > ownHeight(kernel, offset, 2.0)) {
      let spread = min(height * kernel.radius / bound.reach, 1.0);
      let inCone = saturate(4.0 - 3.0 * share / spread);
      sum += vec2f(height, 1.0) * (inCone * share / (spread * spread));
    }
  }
  let found = saturate(sum.y);
  return Blockers(mix(bound.height, sum.x / max(sum.y, 1e-20), select(found, 1.0, bound.height == 0.0)), found);
}

// The share of the texels around a place that hold nothing nearer the light than `depth`.
fn litShare(map: texture_depth_2d, atlas: Atlas, at: vec2f, depth: f32) -> f32 {
  if (!STIPPLED_SHADOWS) {
    return textureSampleCompareLevel(map, shadowSampler, at * atlas.texel, depth);
  }
  // A box of three texels each way, in four bilinear taps, takes in each cell of a blended caster's pattern equally.
  let slide = fract(at + 0.5);
  let before = 2.0 - slide;
  let after = 1.0 + slide;
  let low = (at - slide - 1.0 + 1.0 / before) * atlas.texel;
  let high = (at - slide + 1.0 + slide / after) * atlas.texel;
  let taps = mat2x2f(
    textureSampleCompareLevel(map, shadowSampler, low, depth),
    textureSampleCompareLevel(map, shadowSampler, vec2f(low.x, high.y), depth),
    textureSampleCompareLevel(map, shadowSampler, vec2f(high.x, low.y), depth),
    textureSampleCompareLevel(map, shadowSampler, high, depth),
  );
  return dot(taps * vec2f(before.x, after.x), vec2f(before.y, after.y)) / 9.0;
}

// The light that the opaque casters leave, or else the `tintedLight` of the glass. `sharp` is that of a light of no size.
fn softened(map: texture_depth_2d, kernel: Kernel, blockers: Blockers, ofGlass: bool, sharp: vec4f) -> vec4f {
  let radius = min(blockers.height * kernel.radius, widestReach(kernel));
  let softness = smoothstep(SHARP_RADIUS, SOFT_RADIUS, radius / kernel.texel);
  if (softness == 0.0) {
    return sharp;
  }
  // A caster counts only if it stands this high for its offset. That keeps a hollow surface from shading itself, and,
  // where the search found nothing, keeps out what the light's cone does not touch.
  let cone = mix(0.9 / kernel.radius, min(0.5 * kernel.unitSlope, 0.1 / kernel.radius), blockers.found);
  var sum = vec4f(0.0);
  var weights = 0.0;
  let count = clamp(TAPS_PER_TEXEL * radius / kernel.texel, FEWEST_TAPS, MOST_TAPS) * select(1.0, 0.5, STIPPLED_SHADOWS);
  for (var i = 0.0; i < count; i += 1.0) {
    let offset = onSpiral(i, count * (1.0 - FADING / 2.0)) * radius;
    let tap = tapAt(kernel, offset);
    // A surface that rises more than this hides that side of the light itself.
    let own = min(ownHeight(kernel, offset, select(1.5, 3.0, STIPPLED_SHADOWS || ofGlass)), 0.5 * blockers.height);
    let height = max(own, cone * length(offset));
    let weight = min((count - i) / (count * FADING), 1.0);
    if (ofGlass) {
      sum += tintedLight(tintAt(map, kernel, tap, vec2i(tap.at / 2.0)), height) * weight;
    } else {
      let depth = max(tap.depth + height * tap.perHeight, 0.0);
      sum += litShare(map, kernel.atlas, tap.at, depth) * weight;
    }
    weights += weight;
  }
  return mix(sharp, sum / weights, softness);
}
