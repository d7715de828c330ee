// From afar, a cut-out's shadow is stippled by its coverage.
#extend "../../raster/lights/shadow-caster.wgsl"
#extend "./cut-out.wgsl"

fn colorTexel(firstPair: vec4f) -> vec4f {
  noteMinified(firstPair);
  return base_colorTexel(firstPair);
}

fn presence(alpha: f32, cutoff: f32) -> f32 {
  return mix(base_presence(alpha, cutoff), alpha, minified);
}
