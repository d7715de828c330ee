// What the passes over a view's picture know of its last frame, and of what has changed since. Their own bindings
// follow, from 6.
#import "../probes/read.wgsl"
#import "./constants.ts" as constants

// A box that a body has lately moved in, and the body's own width.
struct Disturbance {
  low: vec3f,
  width: f32,
  high: vec3f,
}

struct History {
  // The last frame's view-projection matrix, and the row that gave its depths.
  lastMatrix: mat4x4f,
  lastDepths: vec4f,
  // How many sites the picture is wide and high, now and then. A last site may hang over its edge.
  siteSpan: vec2f,
  lastSiteSpan: vec2f,
  // Counts the frames that took samples.
  serial: u32,
  // One site in each block of this size casts that many rays.
  raysASite: u32,
  block: vec2u,
  rayBudget: u32,
  // The most frames that a history may count for: that of the strong emitters' light, and any other.
  longestOfEmitters: f32,
  longest: f32,
  // Whether the camera or a body has moved in this frame, and whether anything at all has changed in it.
  moved: u32,
  stirred: u32,
  // From 0 in such a frame to 1 when the picture has stood still for long enough to settle.
  stillness: f32,
  disturbanceCount: u32,
  disturbances: array<Disturbance, constants::MOST_DISTURBANCES>,
}

@group(2) @binding(5) var<uniform> history: History;

// A moving body changes the light between these many of its widths from it, from wholly to hardly.
const DISTURBED_WIDTHS = vec2f(0.5, 2.5);

// From 0 beside a moving body to 1 far from all of them.
fn calmAt(position: vec3f) -> f32 {
  var calm = 1.0;
  for (var i = 0u; i < history.disturbanceCount; i++) {
    let box = history.disturbances[i];
    let away = distance(position, clamp(position, box.low, box.high));
    calm = min(calm, smoothstep(DISTURBED_WIDTHS.x, DISTURBED_WIDTHS.y, away / box.width));
  }
  return calm;
}

// A point of the unit square for a sample of a place in the picture. Steps of Roberts's R2 sequence part the samples.
// The other two were searched for, so that a block of neighbours also covers the square evenly between them. All are in
// 32-bit fractions, which do not lose precision as they grow.
fn evenPoint(at: vec2i, sample: u32) -> vec2f {
  let sum = vec2u(0xc13fa9a9u, 0x91e10da6u) * sample + vec2u(0x2c09e361u, 0x876c7fc9u) * u32(at.x) + vec2u(0x924e0bdbu, 0xa5c376f7u) * u32(at.y);
  return vec2f(vec2i(sum >> vec2u(8u))) / 16777216.0;
}

// A point of the unit cube: Roberts's R3 sequence, shifted so that each 4 x 4 places hold a lattice between them.
fn evenTriple(at: vec2i, sample: u32) -> vec3f {
  let mixed = u32(at.x ^ at.y);
  // Bayer's matrix.
  let rank = ((mixed & 1u) << 3u) | ((u32(at.y) & 1u) << 2u) | (mixed & 2u) | ((u32(at.y) & 2u) >> 1u);
  let sum = vec3u(0xd1b54a33u, 0xabc98389u, 0x8cb92ba7u) * sample + ((vec3u(1u, 7u, 3u) * rank) << vec3u(28u));
  return vec3f(vec3i(sum >> vec3u(8u))) / 16777216.0;
}

// From the eye to a point that is a little off the surface which a texel shows. The rasteriser rounds corners to a
// part of a pixel, which can put that point behind its surface or the next.
fn clearOf(fromEye: vec3f, normal: vec3f) -> vec3f {
  let depth = dot(fromEye, frame.forward);
  let margin = 0.2 * pixelWidthAt(depth) + 1e-5 * depth + 1e-6 * length(frame.eye + fromEye);
  return fromEye + (normal - normalize(sightThrough(fromEye))) * margin;
}
