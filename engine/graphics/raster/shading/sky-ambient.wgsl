// With no bounced light, every surface has the image-based lighting (IBL) of the open sky.
#import "./shading.wgsl"

fn ambientLight(surface: Surface, albedo: vec2f, pixel: vec2f, open: f32, emitted: vec3f) -> vec3f {
  return skyLight(surface, albedo) * open;
}
