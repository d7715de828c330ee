// The clipmap's windows, and the word that each lattice point has in `grid`. The importer binds `gi`.
#import "./records.wgsl"
#import "../../../probes/weights.wgsl"
#import "../../../probes/lattice.ts" as lattice

// A word is a slot of the pool, these flags, and five bits an axis of the probe's way from its lattice point.
const SLOT_BITS = 0x3fffu;
const HELD = 0x4000u;
const SHINES = 0x8000u;
const BURIED = 0x80000000u;
const SHIFT_STEP: f32 = lattice::SHIFT_STEP;
const MOST_SHIFT_STEPS: f32 = lattice::MOST_SHIFT_STEPS;

fn shiftOf(word: u32) -> vec3f {
  return vec3f(vec3i(vec3u(word) << vec3u(11u, 6u, 1u)) >> vec3u(27u)) * SHIFT_STEP;
}

fn shiftBits(steps: vec3f) -> u32 {
  let bits = (vec3u(vec3i(steps)) & vec3u(31u)) << vec3u(16u, 21u, 26u);
  return bits.x | bits.y | bits.z;
}

// Storage wraps round, so that a window can move and leave its probes where they are.
fn cellAt(cascade: u32, wrapped: vec3u) -> u32 {
  let bits = (wrapped & vec3u(31u)) << vec3u(0u, 5u, 10u);
  return (cascade << 15u) | bits.x | bits.y | bits.z;
}

fn cascadeOf(cell: u32) -> u32 {
  return cell >> 15u;
}

// A cell's lattice point, counted from the corner of its window.
fn pointOf(cell: u32) -> vec3u {
  return ((vec3u(cell) >> vec3u(0u, 5u, 10u)) - gi.cascades[cascadeOf(cell)].wrap) & vec3u(31u);
}

fn probePosition(cell: u32, word: u32) -> vec3f {
  let cascade = &gi.cascades[cascadeOf(cell)];
  return (*cascade).corner + (vec3f(pointOf(cell)) + shiftOf(word)) * (*cascade).spacing;
}

// How much of the light at a place a cascade gives, of what the finer ones have left.
fn coverage(cascade: u32, position: vec3f) -> f32 {
  return windowCoverage(position - gi.cascades[cascade].middle, gi.cascades[cascade].spacing);
}

// The finest cascade that covers a place by more than `least`, or the count of them if there is none.
fn cascadeAt(position: vec3f, least: f32) -> u32 {
  var cascade = 0u;
  while (cascade < gi.cascadeCount && coverage(cascade, position) <= least) {
    cascade++;
  }
  return cascade;
}

// A surface's place in a window. `lift` is its normal plus the way to whoever sees it.
fn placeIn(cascade: u32, position: vec3f, lift: vec3f) -> vec3f {
  return (position - gi.cascades[cascade].corner) / gi.cascades[cascade].spacing + lift * SURFACE_BIAS;
}
