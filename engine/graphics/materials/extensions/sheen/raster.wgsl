#extend "../../../webgpu/passes/extended/extended.wgsl"
#import "./bsdf.wgsl"

fn environmentLight(surface: Surface, albedo: vec2f, diffuse: vec3f, reflection: vec3f) -> vec3f {
  let under = base_environmentLight(surface, albedo, diffuse, reflection);
  return select(under * sheen.passes + sheen.color * sheen.albedo * diffuse, under, onCoat);
}
