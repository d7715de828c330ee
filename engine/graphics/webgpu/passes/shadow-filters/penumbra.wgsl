// Percentage-closer soft shadows (Fernando, 2005), for each of several bands of height. With one filter for all, a
// post's sharp shadow would be lost in the penumbra of a tree above it.
#import "./search.wgsl"

// Each band is this many times higher than the one below. Around its limits, it fades into the next by this share.
const BAND_RATIO = 4.0;
const BAND_OVERLAP = 0.25;
// In texels. It makes the narrowest penumbra as wide as the sharp filter's.
const LEAST_RADIUS = 1.8;

// The heights of the four texels around a corner, in rows from the top left.
fn heightsAround(map: texture_depth_2d_array, kernel: Kernel, tap: Tap, corner: vec2f) -> vec4f {
  let inLayers = corner * kernel.atlas.texel;
  let depths = textureGather(map, depthSampler, fract(inLayers), i32(inLayers.y)).wzxy;
  return select(vec4f(0.0), (depths - tap.depth) / tap.perHeight, depths > vec4f(0.0));
}

fn shareAbove(heights: vec4f, limit: f32) -> vec4f {
  return saturate((heights - limit) / (2.0 * BAND_OVERLAP * max(limit, 1e-20)) + 0.5);
}

// The shares of a disc that hold a caster, one of the band's or higher, and a higher one.
fn discCoverage(map: texture_depth_2d_array, kernel: Kernel, radius: f32, band: vec2f) -> vec3f {
  var sum = vec4f(0.0);
  let count = tapCount(kernel, radius) * select(1.0, 0.5, STIPPLED_SHADOWS);
  for (var i = 0.0; i < count; i += 1.0) {
    let point = onFilter(i, count);
    let offset = point.xy * radius;
    let tap = tapAt(kernel, offset);
    let own = ownHeight(kernel, offset, select(1.5, 3.0, STIPPLED_SHADOWS));
    let corner = floor(tap.at + 0.5);
    let slide = tap.at + 0.5 - corner;
    for (var part = 0; part < select(1, 4, STIPPLED_SHADOWS); part++) {
      var at = corner;
      var first = 1.0 - slide;
      var second = slide;
      if (STIPPLED_SHADOWS) {
        // A box of three texels each way takes in each cell of a blended caster's pattern equally.
        let isLater = vec2i(part % 2, part / 2) > vec2i(0);
        at += select(vec2f(-1.0), vec2f(1.0), isLater);
        first = select(first, vec2f(1.0), isLater);
        second = select(vec2f(1.0), second, isLater);
      }
      let weights = vec4f(first.x, second.x, first.x, second.x) * vec4f(first.yy, second.yy) * point.z;
      let heights = heightsAround(map, kernel, tap, at);
      let casting = select(vec4f(0.0), weights, heights > vec4f(own));
      let reaching = casting * inCone(kernel, offset, heights);
      let ones = vec4f(1.0);
      sum += vec4f(dot(casting, ones), dot(reaching, shareAbove(heights, band.x)), dot(reaching, shareAbove(heights, band.y)), dot(weights, ones));
    }
  }
  return sum.xyz / sum.w;
}

// The light that the opaque casters leave, and the height of the highest that matters.
// A band's filter takes in every caster, so that none leaks between two. Its result is then raised to the power of the
// band's share of those casters, so that the bands' product counts each once.
fn penumbra(map: texture_depth_2d_array, kernel: Kernel, bound: Bound) -> vec2f {
  // The bands are the same for every point, so they leave no seam.
  var reach = pow(BAND_RATIO, ceil(log2(bound.reach / (1.0 - BAND_OVERLAP)) / log2(BAND_RATIO)));
  var top = 1e30;
  var light = 1.0;
  var highest = 0.0;
  // A map has nothing of what lies under a caster. Where a band is so hidden, `lowerLight` stands in for it and for those
  // below: it is what the wider filter above made of them.
  var lowerLight = 1.0;
  var seen = 1.0;
  var guessed = 0.0;
  for (var isLast = false; !isLast && seen * light > 1e-4; reach /= BAND_RATIO) {
    isLast = reach < BAND_RATIO * SHARP_RADIUS * kernel.texel;
    let band = vec2f(select(reach / (BAND_RATIO * kernel.radius), 0.0, isLast), top);
    let wide = band * vec2f(1.0 - BAND_OVERLAP, 1.0 + BAND_OVERLAP);
    let searched = min(max(reach * (1.0 + BAND_OVERLAP), SOFT_RADIUS * kernel.texel), widestReach(kernel));
    let near = boundWithin(kernel, searched);
    if (near.reach > min(wide.x * kernel.radius, 0.99 * searched)) {
      let guess = select(select(0.0, near.height, near.height > wide.x), band.y / sqrt(BAND_RATIO), near.height > wide.y);
      let height = meanHeight(map, kernel, searched, wide, guess, false);
      if (height > 0.0) {
        let radius = min(length(vec2f(height * kernel.radius, LEAST_RADIUS * kernel.texel)), widestReach(kernel));
        let covered = discCoverage(map, kernel, radius, band);
        let hidden = smoothstep(0.7, 1.0, covered.z);
        guessed += seen * hidden * light * lowerLight;
        seen *= 1.0 - hidden;
        let darkness = log2(max(1.0 - covered.x, 1e-9)) / max(covered.x, 1e-9);
        light *= exp2(darkness * (covered.y - covered.z));
        lowerLight = exp2(darkness * (covered.x - covered.y));
        highest = max(highest, height * saturate(8.0 * (covered.y - covered.z)));
      }
    }
    top = band.x;
  }
  return vec2f(saturate((guessed + seen * light - 1e-4) / (1.0 - 1e-4)), highest);
}

// The `tintedLight` of glass at a height. `sharp` is that of a light of no size.
fn softTint(map: texture_depth_2d_array, kernel: Kernel, height: f32, sharp: vec4f) -> vec4f {
  let radius = min(height * kernel.radius, widestReach(kernel));
  // The tint's texels are twice as wide.
  let softness = smoothstep(SHARP_RADIUS, SOFT_RADIUS, radius / (2.0 * kernel.texel));
  if (softness == 0.0) {
    return sharp;
  }
  var sum = vec4f(0.0);
  var weights = 0.0;
  let count = tapCount(kernel, radius);
  for (var i = 0.0; i < count; i += 1.0) {
    let point = onFilter(i, count);
    let offset = point.xy * radius;
    let tap = tapAt(kernel, offset);
    let least = max(ownHeight(kernel, offset, 3.0), 0.3 * length(offset) / kernel.radius);
    sum += tintedLight(tintAt(map, kernel, tap, vec2i(tap.at / 2.0)), least) * point.z;
    weights += point.z;
  }
  return mix(sharp, sum / weights, softness);
}
