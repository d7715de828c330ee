// Follows query.wgsl. Where solids overlap or abut, a sample's nearest face may have solid on both sides. Such samples
// take the nearest true surface that any other has found, by jump flooding (Rong and Tan, I3D 2006).
#import "./lattice.wgsl"

// A seed is a sample's place.
const NO_SEED = 0xffffffffu;
// Seeds are about a spacing apart, so each stands for this much of the plane around it.
const SEED_RADIUS = 0.5;

// Few samples are buried, so a thread looks through a run of them along Z.
override RUN = 16u;

// The first buried sample of a run from `at` on, or else `end`.
fn nextBuried(at: vec3u, end: u32) -> u32 {
  var z = at.z;
  while (z < end && !isBuried(samples[indexOf(vec3u(at.xy, z))])) {
    z++;
  }
  return z;
}

// Where a thread's run starts and ends.
fn runOf(id: vec3u) -> vec2u {
  let start = (id.z + build.firstLayer) * RUN;
  return vec2u(start, select(0u, min(start + RUN, build.counts.z), all(id.xy < build.counts.xy)));
}

// The offset from a seed's surface to a sample, in spacings.
fn fromSeed(seed: u32, at: vec3u) -> vec3f {
  let place = unpackPlace(seed);
  let own = sdfEstimate(samples[indexOf(place)], vec3f(0.0));
  let offset = vec3f(at) - vec3f(place) + own.xyz * own.w;
  let aside = offset - own.xyz * dot(own.xyz, offset);
  return offset - aside * min(1.0, SEED_RADIUS * inverseSqrt(dot(aside, aside) + 1e-12));
}

fn nearestSeed(at: vec3u) -> u32 {
  var best = NO_SEED;
  var least = 1e30;
  for (var i = 0u; i < 7u; i++) {
    // Itself, and its six neighbours along the axes.
    let shift = vec3i(vec3u(i >> 1u) == vec3u(0u, 1u, 2u)) * (i32(i & 1u) * 2 - 1) * i32(build.stride);
    let seed = notes[2u * indexOf(vec3u(clamp(vec3i(at) + shift, vec3i(0), vec3i(build.counts) - 1))) + build.side];
    let offset = fromSeed(select(seed, 0u, seed == NO_SEED), at);
    if (seed != NO_SEED && dot(offset, offset) < least) {
      least = dot(offset, offset);
      best = seed;
    }
  }
  return best;
}

@compute @workgroup_size(8, 8)
fn plantSeeds(@builtin(global_invocation_id) id: vec3u) {
  let run = runOf(id);
  for (var at = vec3u(id.xy, run.x); at.z < run.y; at.z++) {
    let index = indexOf(at);
    let seed = select(packPlace(at), NO_SEED, isBuried(samples[index]));
    notes[2u * index] = seed;
    notes[2u * index + 1u] = seed;
  }
}

@compute @workgroup_size(8, 8)
fn spreadSeeds(@builtin(global_invocation_id) id: vec3u) {
  let run = runOf(id);
  for (var z = nextBuried(vec3u(id.xy, run.x), run.y); z < run.y; z = nextBuried(vec3u(id.xy, z + 1u), run.y)) {
    notes[2u * indexOf(vec3u(id.xy, z)) + 1u - build.side] = nearestSeed(vec3u(id.xy, z));
  }
}

@compute @workgroup_size(8, 8)
fn takeSeeds(@builtin(global_invocation_id) id: vec3u) {
  let run = runOf(id);
  for (var z = nextBuried(vec3u(id.xy, run.x), run.y); z < run.y; z = nextBuried(vec3u(id.xy, z + 1u), run.y)) {
    let index = indexOf(vec3u(id.xy, z));
    let seed = notes[2u * index + build.side];
    if (seed != NO_SEED) {
      let offset = fromSeed(seed, vec3u(id.xy, z)) + vec3f(0.0, 1e-6, 0.0);
      // No true surface is nearer than the buried one.
      samples[index] = packSample(max(length(offset), bitcast<f32>(samples[index].x)), offset, THICK, vec3(true, false, false));
    }
  }
}
