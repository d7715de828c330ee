#import "../gpu-scene/maps.wgsl"

const OPAQUE = 0u;
const MASK = 1u;
const BLEND = 2u;

// A blended surface this opaque hides what is behind it. Compressed textures seldom keep an alpha of exactly 1.
const SOLID_ALPHA = 0.99;

override ALPHA_MODE = OPAQUE;

// How much of the surface is there, by glTF's alpha modes.
fn presence(alpha: f32, cutoff: f32) -> f32 {
  if (ALPHA_MODE == MASK) {
    return step(cutoff, alpha);
  }
  return select(1.0, alpha, ALPHA_MODE == BLEND);
}
