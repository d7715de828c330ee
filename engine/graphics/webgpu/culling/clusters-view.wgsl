// Gives each cluster a colour of its own, and likewise each instance that is drawn whole.
#extend "../../raster/shading/forward.wgsl"
#import "../../raster/shading/look-indices.ts" as look

fn place(vertex: Vertex, rows: mat3x4f) -> Fragment {
  var out = base_place(vertex, rows);
  let turns = fract(vec2f(0.618034, 0.754878) * (f32(vertex.instance % 4096u) * 37.0 + vertex.normal.w));
  let hue = 0.5 + 0.5 * cos(2.0 * PI * (turns.x + vec3f(0.0, 1.0, 2.0) / 3.0));
  out.emissive = vec4f(mix(vec3f(0.04), vec3f(0.5 + 0.45 * turns.y), hue), out.emissive.w);
  return out;
}

fn shownLight(in: DetailedFragment, surface: Surface, material: Material) -> vec3f {
  // WebKit refuses a pipeline that is given the lights' overrides and cannot reach them.
  if (VIEW != look::VIEW.clusters) {
    return base_shownLight(in, surface, material);
  }
  return in.emissive.rgb * (0.45 + 0.55 * abs(dot(surface.facet, surface.toEye)));
}
