// Draws a gloss buffer. It is laid over the forward pass's shader, so that it finds each surface as that will.
#extend "../../../raster/shading/forward.wgsl"
#import "./gloss.wgsl"

// A see-through surface that is less there than this is left out.
const LEAST_PRESENCE = 0.02;

const WIDEST_BY_CURVE = 0.25;

// The lobe that is traced. A clear coat puts its own in place of this.
fn outerLayer(surface: Surface) -> Surface {
  return surface;
}

// The rim of a polished ball turns fast enough to count as rough, and must be traced all the same.
fn filteredRoughness(roughness: f32, normal: vec3f) -> f32 {
  return min(base_filteredRoughness(roughness, normal), max(roughness, WIDEST_BY_CURVE));
}

fn glossTexel(in: DetailedFragment, front: bool) -> vec4u {
  var material = fragmentMaterial(in);
  material.transmission *= f32(GLASS);
  let present = drawnShare(in, material);
  let surface = surfaceOf(in, select(-1.0, 1.0, front), material);
  let outer = outerLayer(surface);
  if (BLENDS || ALPHA_MODE != OPAQUE) {
    if (present < select(0.5, LEAST_PRESENCE, BLENDS)) {
      discard;
    }
  }
  let roughness = select(1.0, outer.roughness, !UNLIT && outer.f90.g > 0.0);
  // A ray that meets anything else on the screen is traced through the world instead.
  let isPlain = !UNLIT && !BLENDS && all(surface.emitted == vec3f(0.0)) && outer.roughness == surface.roughness;
  let specular = select(0u, 1u + u32(saturate(material.specular) * 254.0 + 0.5), isPlain);
  return vec4u(
    bitcast<u32>(dot(in.fromEye, frame.forward)),
    packOctahedral(outer.normal, roughness),
    pack4x8unorm(vec4f(sqrt(saturate(material.color)), material.metalness)),
    pack4x8snorm(vec4f(surface.facet, 0.0)) | (specular << 24u),
  );
}

@fragment
fn plainGloss(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4u {
  return glossTexel(withNoDetails(in), front);
}

@fragment
fn detailedGloss(in: DetailedFragment, @builtin(front_facing) front: bool) -> @location(0) vec4u {
  return glossTexel(in, front);
}
