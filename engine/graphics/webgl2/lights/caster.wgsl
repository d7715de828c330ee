// The casters that are only partly there. Glass casts a grey shadow, as dark as its colour.
#import "../../raster/lights/shadow-caster.wgsl"

override CASTS_AS_GLASS = false;

fn partial(vertex: Vertex, uvs: vec4f, opacity: f32) -> Partial {
  var out = base_partial(vertex, uvs, opacity);
  if (CASTS_AS_GLASS) {
    let material = instanceMaterial(vertex.instance);
    let passed = dot(material.color, vec3f(0.2126, 0.7152, 0.0722)) * material.transmission * (1.0 - material.metalness);
    out.opacity = select(out.opacity, 1.0, GLASS) * (1.0 - passed);
  }
  return out;
}
