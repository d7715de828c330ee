#extend "../../../webgpu/path-tracer/extended.wgsl"
#import "./bsdf.wgsl"

// The diffuse lobe's samples serve for the sheen too, so even black cloth must draw some.
fn specularProbability(surface: Surface, albedo: vec2f) -> f32 {
  var widened = surface;
  widened.diffuse += sheen.color * sheen.albedo;
  return base_specularProbability(widened, albedo);
}

fn reflectsNothing(surface: Surface) -> bool {
  return base_reflectsNothing(surface) && sheen.passes == 1.0;
}
