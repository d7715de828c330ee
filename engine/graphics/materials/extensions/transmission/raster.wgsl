#extend "../../../raster/maps/extended.wgsl"
#extend "../../../raster/see-through/see-through.wgsl"
#import "./backdrop.wgsl"

// How a line of sight gets through glass.
struct Crossing {
  // From where it enters to where it leaves.
  offset: vec3f,
  // The way that it then goes, and the width in radians of the lobe around that.
  direction: vec3f,
  spread: f32,
}

// A thin wall bends nothing. Its lobe is that of its reflection, mirrored, but is gone at an index of 1.
fn crossing(surface: Surface, ior: f32) -> Crossing {
  return Crossing(vec3f(0.0), -surface.toEye, 2.0 * surface.roughness * surface.roughness * saturate(2.0 * ior - 2.0));
}

fn seenThrough(surface: Surface, ior: f32) -> vec4f {
  let way = crossing(surface, ior);
  return backdropBeyond(surface.position, way.offset, way.direction, way.spread);
}

fn refractedLight(surface: Surface, material: Material) -> vec4f {
  return seenThrough(surface, iorOf(material.reflectance));
}
