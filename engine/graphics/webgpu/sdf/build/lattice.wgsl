// The samples that a build works on.

struct Build {
  // The first sample, less the traced world's origin.
  origin: vec3f,
  spacing: f32,
  counts: vec3u,
  // In samples, between those of a level, or those that a round of the flood compares.
  stride: u32,
  // Where this dispatch starts along Z.
  firstLayer: u32,
  // Which word of each pair of notes the flood reads.
  side: u32,
}

@group(0) @binding(0) var<uniform> build: Build;
// As query.wgsl reads them: an unsigned distance in spacings, and the word of `packSample`.
@group(0) @binding(1) var<storage, read_write> samples: array<vec2u>;
// Two words a sample: first the list of searches, and later the flood's seeds.
@group(0) @binding(2) var<storage, read_write> notes: array<u32>;

// A sample can tell of a second surface that is up to this many spacings behind the first.
const THICK = 4.0;

fn indexOf(at: vec3u) -> u32 {
  return at.x + build.counts.x * (at.y + build.counts.y * at.z);
}

fn packPlace(at: vec3u) -> u32 {
  return at.x | (at.y << 8u) | (at.z << 16u);
}

fn unpackPlace(word: u32) -> vec3u {
  return vec3u(word, word >> 8u, word >> 16u) & vec3u(255u);
}

// Whether its nearest face has solid on both sides.
fn isBuried(packed: vec2u) -> bool {
  return ((packed.y >> 29u) & 3u) == 3u;
}

// A second surface is `apart` behind the nearest, or opposite it if that is negative. `inside` tells of the sample, of
// what is past the nearest surface, and of what is past the second.
fn packSample(distance: f32, away: vec3f, apart: f32, inside: vec3<bool>) -> vec2u {
  let flat = away / (abs(away.x) + abs(away.y) + abs(away.z));
  let folded = select(flat.xy, (1.0 - abs(flat.yx)) * select(vec2f(-1.0), vec2f(1.0), flat.xy >= vec2f(0.0)), flat.z < 0.0);
  let steps = vec2u(round((folded + 1.0) * 511.0));
  // Its sign tells the side, so it is never rounded to 0.
  let gap = u32(clamp(256.0 + select(-1.0, 1.0, apart > 0.0) * max(round(abs(apart) * 64.0), 1.0), 0.0, 511.0));
  let sides = dot(vec3u(inside), vec3u(1u, 2u, 4u));
  return vec2u(bitcast<u32>(distance), steps.x | (steps.y << 10u) | (gap << 20u) | (sides << 29u));
}
