// Finds by bisection the boost at which as much of a level passes the cutoff as shows of the whole image (Castaño,
// "Computing alpha mipmaps", 2010). It tests filtered points, as a shader will, and not texels.
#import "../../../raster/maps/boost.wgsl"

@group(0) @binding(0) var level: texture_2d<f32>;
@group(0) @binding(1) var<uniform> cutoff: f32;
@group(0) @binding(2) var<storage, read_write> found: f32;

const THREADS = 64u;
const POINTS_EACH = 64u;
const STEPS = 10u;
// The boost is sought between 2 to the minus this and 2 to this.
const OCTAVES = 7.0;

// By thread: how many of its points passed, less the sum of their coverage.
var<workgroup> excesses: array<f32, THREADS>;

// The filtered coverage at a point, and its filtered alpha.
fn filtered(uv: vec2f, boost: f32) -> vec2f {
  let size = vec2i(textureDimensions(level));
  let place = uv * vec2f(size) - 0.5;
  var sum = vec2f(0.0);
  for (var i = 0; i < 4; i++) {
    let corner = floor(place) + vec2f(vec2i(i & 1, i >> 1));
    let texel = clamp(vec2i(corner), vec2i(0), size - 1);
    let coverage = textureLoad(level, texel, 0).a;
    let share = 1.0 - abs(place - corner);
    sum += vec2f(coverage, boosted(coverage, texel, boost)) * share.x * share.y;
  }
  return sum;
}

@compute @workgroup_size(THREADS)
fn findBoost(@builtin(local_invocation_index) thread: u32) {
  var octave = 0.0;
  for (var stride = OCTAVES / 2.0; stride > OCTAVES / f32(2u << STEPS); stride /= 2.0) {
    var excess = 0.0;
    for (var i = 0u; i < POINTS_EACH; i++) {
      // Roberts's R2 sequence, which no regular pattern falls in step with.
      let uv = fract(f32(i * THREADS + thread) * vec2f(0.7548777, 0.5698403));
      let point = filtered(uv, exp2(octave));
      excess += step(cutoff, point.y * 1.000001) - point.x;
    }
    excesses[thread] = excess;
    workgroupBarrier();
    var total = 0.0;
    for (var other = 0u; other < THREADS; other++) {
      total += excesses[other];
    }
    workgroupBarrier();
    octave -= sign(total) * stride;
  }
  if (thread == 0u) {
    found = exp2(octave);
  }
}
