#import "../scene/alpha.ts" as alpha

const OPAQUE: u32 = alpha::ALPHA_MODES.opaque;
const MASK: u32 = alpha::ALPHA_MODES.mask;
const BLEND: u32 = alpha::ALPHA_MODES.blend;

const SOLID_ALPHA: f32 = alpha::SOLID_ALPHA;

override ALPHA_MODE = OPAQUE;

// How much of the surface is there, by glTF's alpha modes.
fn presence(alpha: f32, cutoff: f32) -> f32 {
  if (ALPHA_MODE == MASK) {
    return step(cutoff, alpha);
  }
  return select(1.0, alpha, ALPHA_MODE == BLEND);
}
