// The highlight of a light that has a radius. The importer declares SOFT_SHADOWS, and sets `sourceAngle` for a lamp.

// The angular radius of the light that `reflected` is about to be asked for.
var<private> sourceAngle: f32;

fn sunLight(surface: Surface, sun: Sun) -> vec3f {
  sourceAngle = sun.radius;
  return base_sunLight(surface, sun);
}

// A light's size widens its highlight as roughness does, which keeps the energy (Karis, "Real shading in Unreal Engine 4",
// 2013). A half vector turns half as far as the light.
fn reflected(surface: Surface, toLight: vec3f) -> vec3f {
  var widened = surface;
  if (SOFT_SHADOWS) {
    let alpha = length(vec2f(surface.roughness * surface.roughness, 0.45 * sourceAngle));
    widened.roughness = min(sqrt(alpha), 1.0);
    sourceAngle = 0.0;
  }
  return base_reflected(widened, toLight);
}
