// Finds the casters that hide some of a light from a point, and sizes the filter for them.
#import "./tint.wgsl"

const SEARCH_TAPS = 32.0;
// A filter has this many taps for each texel of its radius, within limits. They are the same for every pixel, so there
// is no noise.
const TAPS_PER_TEXEL = 6.0;
const FEWEST_TAPS = 16.0;
const MOST_TAPS = 192.0;
// This share of them fades out at the rim, so that their count can change without a step.
const FADING = 0.15;
// Between these radii in texels, the sharp filter gives way to the soft one.
const SHARP_RADIUS = 1.0;
const SOFT_RADIUS = 2.5;

// What the depth pyramid knows of the casters around a point.
struct Bound {
  // No penumbra that reaches the point has a greater radius.
  reach: f32,
  // The height of the highest caster there that cannot be the surface itself.
  height: f32,
}

// A cell of the coarsest level, as an offset.
fn widestReach(kernel: Kernel) -> f32 {
  return kernel.texel * kernel.atlas.tileSize / f32(COARSEST_CELLS);
}

// Looks no further than `reach`.
fn boundWithin(kernel: Kernel, reach: f32) -> Bound {
  let firstTile = select(0u, places.firstLampTile, kernel.faceCount > 0.0);
  // A lamp's taps are turned against its cells, and spread toward the corners of a face.
  let cell = reach * select(1.0, 1.5, kernel.faceCount > 0.0);
  let side = clamp(1u << u32(max(log2(kernel.texel * kernel.atlas.tileSize / cell), 0.0)), COARSEST_CELLS, FINEST_CELLS);
  var highest = vec2f(0.0);
  for (var i = 0; i < 9; i++) {
    let offset = vec2f(vec2i(i % 3, i / 3) - 1) * reach;
    let tap = tapAt(kernel, offset);
    let at = vec2u(tap.uv * f32(side));
    let height = heightOf(tap, shadowPyramids[(firstTile + u32(tap.tile)) * TILE_CELLS + levelStart(side) + at.y * side + at.x]);
    let isOwn = height <= ownHeight(kernel, offset, 1.5 * kernel.atlas.tileSize / f32(side));
    highest = max(highest, vec2f(height, select(height, 0.0, isOwn)));
  }
  return Bound(min(reach, highest.x * kernel.radius), highest.y);
}

// The lower the highest caster, the smaller the neighbourhood that matters, in which the highest may be lower still.
fn boundFor(kernel: Kernel, widest: f32) -> Bound {
  var bound = Bound(min(widest, widestReach(kernel)), 0.0);
  for (var last = 1e30; bound.reach > SHARP_RADIUS * kernel.texel && bound.reach < 0.7 * last;) {
    last = bound.reach;
    bound = boundWithin(kernel, last);
  }
  return bound;
}

// How much a caster at an offset lies within the light's cone.
fn inCone(kernel: Kernel, offset: vec2f, heights: vec4f) -> vec4f {
  return saturate(3.2 - 2.0 * (length(offset) - SOFT_RADIUS * kernel.texel) / max(heights * kernel.radius, vec4f(1e-20)));
}

// The mean height of the casters, or of the glass, between two heights. Each is weighed by how much of the light it hides.
// A thin one may be missed, so the result leans on `guess` as far as little is found.
fn meanHeight(map: texture_depth_2d_array, kernel: Kernel, reach: f32, band: vec2f, guess: f32, ofGlass: bool) -> f32 {
  var sum = vec2f(guess, 1.0) * select(1e-20, 0.25, guess > 0.0);
  for (var i = 0.0; i < SEARCH_TAPS; i += 1.0) {
    // They crowd toward the middle, where the lower casters are.
    let point = onSpiral(i, SEARCH_TAPS);
    let share = dot(point, point);
    let offset = point * (sqrt(share) * reach);
    let tap = tapAt(kernel, offset);
    var height: f32;
    if (ofGlass) {
      height = tintAt(map, kernel, tap, vec2i(tap.at / 2.0)).glassHeight;
    } else {
      height = heightOf(tap, atlasDepth(map, vec2i(tap.at)));
    }
    if (height > max(ownHeight(kernel, offset, 2.0), band.x) && height < band.y) {
      let spread = clamp(height * kernel.radius / reach, 0.1, 1.0);
      sum += vec2f(height, 1.0) * (inCone(kernel, offset, vec4f(height)).x * share / (spread * spread));
    }
  }
  return sum.x / sum.y;
}

fn tapCount(kernel: Kernel, radius: f32) -> f32 {
  return clamp(TAPS_PER_TEXEL * radius / kernel.texel, FEWEST_TAPS, MOST_TAPS);
}

// A tap of a filter over the unit disc, and its weight.
fn onFilter(i: f32, count: f32) -> vec3f {
  return vec3f(onSpiral(i, count * (1.0 - FADING / 2.0)), min((count - i) / (count * FADING), 1.0));
}
