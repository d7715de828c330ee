#extend "../../../webgpu/path-tracer/extended.wgsl"
#import "./bsdf.wgsl"

// The coat reflects little, but what it reflects is often bright.
fn coatProbability() -> f32 {
  return select(0.0, clamp(2.0 * coat.reflects, 0.15, 0.6), coat.reflects > 0.0);
}

fn sampleBrdf(surface: Surface, gloss: f32, random: vec2f) -> vec3f {
  let chance = coatProbability();
  if (random.x >= chance) {
    return base_sampleBrdf(surface, gloss, vec2f((random.x - chance) / (1.0 - chance), random.y));
  }
  onCoat = true;
  let direction = sampleLobe(coatOf(surface), vec2f(random.x / chance, random.y));
  onCoat = false;
  return direction;
}

fn brdfPdf(surface: Surface, gloss: f32, toLight: vec3f) -> f32 {
  let under = base_brdfPdf(surface, gloss, toLight);
  onCoat = true;
  let over = lobePdf(coatOf(surface), toLight) / PI;
  onCoat = false;
  return mix(under, over, coatProbability());
}

fn reflectsNothing(surface: Surface) -> bool {
  return base_reflectsNothing(surface) && coat.reflects == 0.0;
}
