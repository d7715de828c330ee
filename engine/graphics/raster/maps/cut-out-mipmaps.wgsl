// The mipmaps of a colour map with clear parts, by pull and push (Gortler et al., "The Lumigraph", 1996). The pull sums
// what shows of the image into a pyramid. The push gives each clear texel the colour of what shows nearby, so that no
// filter finds a fringe there.
#import "../fullscreen.wgsl"
#import "./boost.wgsl"

struct Job {
  // The alpha under which the surface is cut out, or 0 for one that is blended.
  cutoff: f32,
  // Of the level that is being drawn.
  size: vec2f,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var<uniform> job: Job;
// The finished level after the one that is being drawn.
@group(0) @binding(3) var coarser: texture_2d<f32>;
// What `findBoost` left for this level.
@group(0) @binding(4) var<storage> boost: f32;

fn shown(alpha: f32) -> f32 {
  // Filtering can leave an alpha of 1 just under a cutoff of 1.
  return select(alpha, step(job.cutoff, alpha * 1.000001), job.cutoff > 0.0);
}

// From the image to the pyramid's first level, which is half its size: the coverage, and the colour times that.
@fragment
fn pullImage(in: Fullscreen) -> @location(0) vec4f {
  let size = vec2i(textureDimensions(source));
  let middle = vec2i(round(in.uv * vec2f(size)));
  var coverage = 0.0;
  var color = vec4f(0.0);
  for (var i = 0; i < 16; i++) {
    let cell = vec2i(i & 3, i >> 2);
    // No two taps share a row or a column, which finds a straight edge to an eighth of a texel.
    let tap = (vec2f(4 * cell + vec2i(cell.y, 3 - cell.x)) - 7.5) / 16.0;
    coverage += shown(textureSampleLevel(source, bilinear, in.uv + tap / job.size, 0.0).a) / 16.0;
    // An edge can reach in from a texel outside, so those count a little.
    let texel = textureLoad(source, clamp(middle + cell - 2, vec2i(0), size - 1), 0);
    let inside = all(cell > vec2i(0)) && all(cell < vec2i(3));
    color += vec4f(texel.rgb, 1.0) * mix(texel.a, shown(texel.a), 0.99) * select(1e-3, 1.0, inside);
  }
  return vec4f(color.rgb / max(color.a, 1e-12), 1.0) * coverage;
}

// Each texel counts by its area. Where a side is odd, a bilinear tap would favour some, and change the coverage.
@fragment
fn pullLevel(in: Fullscreen) -> @location(0) vec4f {
  let size = vec2f(textureDimensions(source));
  let span = size / job.size;
  let start = floor(in.position.xy) * span;
  var sum = vec4f(0.0);
  for (var i = 0; i < 9; i++) {
    let corner = floor(start + 1e-4) + vec2f(vec2i(i % 3, i / 3));
    let share = saturate(min(corner + 1.0, start + span) - max(corner, start)) / span;
    sum += textureLoad(source, vec2i(min(corner, size - 1.0)), 0) * share.x * share.y;
  }
  return sum;
}

fn nearbyColor(uv: vec2f) -> vec3f {
  return textureSampleLevel(coarser, bilinear, uv, 0.0).rgb;
}

@fragment
fn pushLevel(in: Fullscreen) -> @location(0) vec4f {
  let texel = vec2i(in.position.xy);
  let sum = textureLoad(source, texel, 0);
  let color = select(nearbyColor(in.uv), sum.rgb / max(sum.a, 1e-4), sum.a > 1e-4);
  return vec4f(color, select(sum.a, boosted(sum.a, texel, boost), job.cutoff > 0.0));
}

// The first level keeps its alpha, and every colour that is not wholly clear.
@fragment
fn pushImage(in: Fullscreen) -> @location(0) vec4f {
  let texel = textureLoad(source, vec2i(in.position.xy), 0);
  return vec4f(select(nearbyColor(in.uv), texel.rgb, texel.a > 0.0), texel.a);
}

@fragment
fn keepCoverage(in: Fullscreen) -> @location(0) vec4f {
  return textureLoad(source, vec2i(in.position.xy), 0).aaaa;
}
