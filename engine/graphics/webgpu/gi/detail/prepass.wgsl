#import "../../passes/coverage.wgsl"
#import "../../passes/forward-vertex.wgsl"
#import "./surfaces.wgsl"

fn seenWords(fromEye: vec3f, given: vec3f, front: bool) -> vec2u {
  let facet = unit(cross(unit(dpdy(fromEye)), unit(dpdx(fromEye))));
  let normal = select(facet, unit(given) * select(-1.0, 1.0, front), dot(given, given) > 0.0);
  return vec2u(bitcast<u32>(dot(fromEye, frame.forward)), packBearing(normal, length(cross(normal, facet))));
}

@fragment
fn plainFragment(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec2u {
  let words = seenWords(in.fromEye, in.normal, front);
  if (ALPHA_MODE != OPAQUE && presence(in.color.a, instanceMaterial(in.instance).alphaCutoff) < select(0.5, SOLID_ALPHA, ALPHA_MODE == BLEND)) {
    discard;
  }
  return words;
}

@fragment
fn detailedFragment(in: DetailedFragment, @builtin(front_facing) front: bool) -> @location(0) vec2u {
  let words = seenWords(in.fromEye, in.normal, front);
  if (ALPHA_MODE != OPAQUE && presence(in.color.a * colorTexel(in.uvs).a, instanceMaterial(in.instance).alphaCutoff) < select(0.5, SOLID_ALPHA, ALPHA_MODE == BLEND)) {
    discard;
  }
  return words;
}
