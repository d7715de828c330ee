// Follows query.wgsl. It estimates a level's samples from the coarser ones around them, and lists those that must be
// searched for: all of a coarse level, so that errors do not add up, and of the finest those that may be wrong.
#import "./searches.wgsl"

// In spacings: how much nearer than its estimate a sample's surface may be.
const TOLERANCE = 0.35;

override COARSEST = 8u;

@compute @workgroup_size(4, 4, 4)
fn estimateLevel(@builtin(global_invocation_id) id: vec3u) {
  let cell = id + vec3u(0u, 0u, build.firstLayer);
  let at = cell * build.stride;
  let between = cell & vec3u(1u);
  let axes = dot(between, vec3u(1u, 2u, 4u));
  let first = build.stride == COARSEST;
  if (any(at >= build.counts) || (axes == 0u && !first)) {
    return;
  }
  // The direction, and the mean of each neighbour's distance and its plane's, whose errors are opposite.
  var sum = vec4f(0.0);
  var squares = 0.0;
  var nearest = vec3f(0.0, 1e15, 0.0);
  var buried = false;
  var mustFind = build.stride > 1u;
  // Through the subsets of the axes on which it lies between coarser samples.
  for (var i = select(axes, 8u, first); i < 8u; i = select((i - 1u) & axes, 8u, i == 0u)) {
    let shift = (2u * (vec3u(i, i >> 1u, i >> 2u) & vec3u(1u)) - between) * build.stride;
    let past = at + shift >= build.counts;
    mustFind = mustFind || any(past);
    let neighbour = select(at + shift, at - shift, past);
    let packed = samples[indexOf(neighbour)];
    let own = sdfEstimate(packed, vec3f(0.0));
    let offset = vec3f(at) - vec3f(neighbour) + own.xyz * own.w;
    let height = dot(offset, own.xyz);
    sum += vec4f(own.xyz * sign(height), 0.5 * (abs(height) + abs(own.w)));
    squares += own.w * own.w;
    nearest = select(nearest, offset, dot(offset, offset) < dot(nearest, nearest));
    buried = buried || isBuried(packed);
  }
  let spread = countOneBits(axes);
  let share = 1.0 / f32(1u << spread);
  // The squared distance less the squared position is concave, which bounds it between samples.
  let atLeast = sqrt(max(squares * share - f32(spread * build.stride * build.stride), 0.0));
  let atMost = length(nearest);
  let distance = min(max(sum.w * share, atLeast), atMost);
  // The mean of directions that differ much leads to no surface.
  let agree = (1.0 - length(sum.xyz) * share) * max(distance, 1.0) < 0.15;
  let away = select(nearest + vec3f(0.0, 1e-6, 0.0), sum.xyz, agree);

  let index = indexOf(at);
  let winding = u32(clamp(i32(samples[index].y), 0, 127));
  samples[index] = packSample(distance, away, THICK, vec3(winding > 0u, winding > 0u && buried, false));

  mustFind = mustFind || distance < NEAR + TOLERANCE || atMost - distance > 1.5 * TOLERANCE;
  if (mustFind || distance - atLeast > TOLERANCE) {
    let slot = atomicAdd(&searches.count, 1u);
    if (slot % SEARCHES_A_WORKGROUP == 0u) {
      atomicAdd(&searches.workgroups, 1u);
    }
    notes[2u * slot] = packPlace(at) | (winding << 24u) | select(0u, MUST_FIND, mustFind);
    notes[2u * slot + 1u] = bitcast<u32>(select(distance - TOLERANCE, atMost + 0.05, mustFind));
  }
}
