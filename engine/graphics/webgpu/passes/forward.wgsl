// The forward pass of a scene with no bounced light.
#import "./shading.wgsl"

fn ambientLight(surface: Surface, albedo: vec2f, pixel: vec2f, open: f32, emitted: vec3f) -> vec3f {
  return skyLight(surface, albedo) * open;
}
