// How much a probe counts for a surface, on either back end. Lengths are in spacings.
#import "./lattice.ts" as lattice

const FARTHEST: f32 = lattice::FARTHEST;
const FADE_START: f32 = lattice::FADE_START;
const FADE_END: f32 = lattice::FADE_END;

// A lookup starts this many spacings off its surface. A larger bias brightens the picture.
const SURFACE_BIAS = 0.05;
// A probe's weight rises between these heights over the surface's plane.
const BEHIND = -0.14;
const IN_FRONT = 0.1;
// What is left of it behind the plane, for a surface that has no probe in front.
const BEHIND_WEIGHT = 1e-6;
// Depths are taken to vary by at least this many spacings, since a few samples of a slope can agree by chance.
const LEAST_DEVIATION = 0.015;

// How much of the light a cascade gives, of what the finer ones have left. Both arguments are in metres.
fn windowCoverage(fromMiddle: vec3f, spacing: f32) -> f32 {
  let away = abs(fromMiddle);
  return saturate((FADE_END - max(max(away.x, away.y), away.z) / spacing) / (FADE_END - FADE_START));
}

// By height and not by angle, which would print the lattice on flat walls.
fn frontWeight(height: f32) -> f32 {
  return smoothstep(BEHIND, IN_FRONT, height);
}

// Chebyshev's bound, cubed, with small weights crushed (Majercik et al., "Dynamic diffuse global illumination with
// ray-traced irradiance fields", JCGT 2019). It never reaches 0, so the least hidden probe lights what none can see.
// `depth` is the mean and the deviation that the probe has toward the surface, which is `away` from it.
fn visibilityAt(away: f32, depth: vec2f) -> f32 {
  // To doubt a probe costs nothing, while to trust the wrong one lets light in.
  let beyond = max(min(away, FARTHEST) - depth.x + depth.y, 0.0);
  let spread = 0.5 * depth.y * depth.y + LEAST_DEVIATION * LEAST_DEVIATION;
  let chance = max(spread / (spread + beyond * beyond), 0.01);
  let weight = chance * chance * chance;
  return weight * min(weight * weight * 25.0, 1.0);
}
