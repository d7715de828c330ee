#import "../resident/maps.wgsl"

const OPAQUE = 0u;
const MASK = 1u;
const BLEND = 2u;

override ALPHA_MODE = OPAQUE;

// How much of the surface is there, by glTF's alpha modes.
fn presence(alpha: f32) -> f32 {
  if (ALPHA_MODE == MASK) {
    return step(maps.alphaCutoff, alpha);
  }
  return select(1.0, alpha, ALPHA_MODE == BLEND);
}
