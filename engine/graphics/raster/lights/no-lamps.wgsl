#import "../shading/sky-ambient.wgsl"

fn lampLight(surface: Surface, pixel: vec2f) -> vec3f {
  return vec3f(0.0);
}
