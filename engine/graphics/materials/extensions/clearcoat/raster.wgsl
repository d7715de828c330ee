#extend "../../../raster/maps/extended.wgsl"
#extend "../../../webgpu/gi/reflections/draw.wgsl"
#import "./bsdf.wgsl"

// The coat's reflection is the one that is traced, unless the surface below is much the smoother.
fn outerLayer(surface: Surface) -> Surface {
  if (coat.reflects > 0.0 && coat.roughness < surface.roughness + 0.1) {
    return coatOf(surface);
  }
  return surface;
}

fn ambientLight(surface: Surface, albedo: vec2f, pixel: vec2f, open: f32, emitted: vec3f) -> vec3f {
  // Each layer is lit by itself, so neither may have the coat's lobe added.
  let reflects = coat.reflects;
  coat.reflects = 0.0;
  let under = base_ambientLight(surface, albedo, pixel, open, emitted);
  onCoat = true;
  let top = coatOf(surface);
  let over = base_ambientLight(top, albedoOf(top), pixel, open, vec3f(0.0));
  onCoat = false;
  coat.reflects = reflects;
  return mix(under, over, reflects);
}
