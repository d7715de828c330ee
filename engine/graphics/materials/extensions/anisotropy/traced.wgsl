#extend "../../../webgpu/path-tracer/extended.wgsl"
#import "./bsdf.wgsl"

const ALBEDO_SAMPLES = 16u;

fn sampleLobe(surface: Surface, random: vec2f) -> vec3f {
  if (!hasGrain()) {
    return base_sampleLobe(surface, random);
  }
  return normalize(reflect(-surface.toEye, visibleNormal(grain.axes, surface.toEye, grain.alphas, random)));
}

fn lobePdf(surface: Surface, toLight: vec3f) -> f32 {
  if (!hasGrain()) {
    return base_lobePdf(surface, toLight);
  }
  return 0.5 * grainDistribution(halfVector(surface, toLight)) / (saturate(dot(surface.normal, surface.toEye)) + grainReach(surface.toEye));
}

// The table has only round lobes, so this one is integrated.
fn tabledAlbedo(surface: Surface) -> vec2f {
  if (!hasGrain() || onShadowRay) {
    return base_tabledAlbedo(surface);
  }
  var sum = vec2f(0.0);
  let shift = nextPair();
  for (var i = 0u; i < ALBEDO_SAMPLES; i++) {
    let toLight = sampleLobe(surface, vec2f((f32(i) + shift.x) / f32(ALBEDO_SAMPLES), fract(f32(i) * 0.618034 + shift.y)));
    let half = halfVector(surface, toLight);
    let kept = specularLobe(surface, toLight, half) * saturate(dot(surface.normal, toLight)) / max(lobePdf(surface, toLight), 1e-20);
    let weight = schlickWeight(dot(toLight, half));
    sum += vec2f(1.0 - weight, weight) * kept;
  }
  return max(sum / f32(ALBEDO_SAMPLES), vec2f(1e-3, 0.0));
}
