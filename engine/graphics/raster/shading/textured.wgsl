// The forward pass's part for a material with maps.
#extend "./forward.wgsl"
#import "../maps/maps.wgsl"

fn fragmentUvs(in: DetailedFragment) -> MapUvs {
  return MapUvs(in.uvs, in.laterUvs, in.lastUv);
}

// The tangent, the bitangent and `normal`. `side` is -1 on the back of a surface, to which `normal` is already turned.
fn tangentFrame(in: DetailedFragment, uv: vec2f, normal: vec3f, side: f32) -> mat3x3f {
  // Without tangents, from how the coordinates change over the surface (Schüler, "Normal mapping without precomputed
  // tangents", 2006). An image's v runs down, and its green up.
  let alongX = cross(dpdy(in.fromEye), normal);
  let alongY = cross(normal, dpdx(in.fromEye));
  let turn = sign(dot(alongX, dpdx(in.fromEye)));
  var tangent = unit(alongX * dpdx(uv).x + alongY * dpdy(uv).x) * turn;
  var bitangent = unit(alongX * dpdx(uv).y + alongY * dpdy(uv).y) * -turn;
  if (in.tangent.w != 0.0) {
    tangent = unit(in.tangent.xyz);
    bitangent = cross(normal * side, tangent) * sign(in.tangent.w);
  }
  // Seen from behind, a bump is a dent.
  return mat3x3f(tangent * side, bitangent * side, normal);
}

fn fragmentMaterial(in: DetailedFragment) -> Material {
  var material = base_fragmentMaterial(in);
  material.normalScale = in.strengths.x;
  material.occlusionStrength = in.strengths.y;
  return withMaps(material, fragmentUvs(in));
}

fn surfaceOf(in: DetailedFragment, side: f32, material: Material) -> Surface {
  var surface = base_surfaceOf(in, side, material);
  if (NORMAL_MAP != NO_MAP) {
    let uv = mapUv(NORMAL_MAP, fragmentUvs(in));
    surface.normal = unit(tangentFrame(in, uv, surface.normal, side) * bumpOf(sampleSlot(NORMAL_MAP, uv), material.normalScale));
  }
  return surface;
}

fn opennessOf(in: DetailedFragment, material: Material) -> f32 {
  if (OCCLUSION_MAP == NO_MAP) {
    return 1.0;
  }
  return mix(1.0, mapTexel(OCCLUSION_MAP, fragmentUvs(in)).r, material.occlusionStrength);
}
