// Poses the vertices of one primitive, for transform feedback to keep.
#import "../../raster/scene/pose.wgsl"

@group(0) @binding(0) var deformation: texture_2d<u32>;
// A texel for the number of joints, four for the matrix of each, and then the morph targets' weights.
@group(0) @binding(1) var pose: texture_2d<u32>;

fn poseWord(at: u32) -> u32 {
  return recordAt(deformation, at / 4u)[at % 4u];
}

fn poseTexel(at: u32) -> vec4f {
  return bitcast<vec4f>(recordAt(pose, at));
}

fn morphWeight(index: u32) -> f32 {
  return poseTexel(1u + 4u * u32(poseTexel(0u).x) + index / 4u)[index % 4u];
}

fn jointMatrix(index: u32) -> mat4x4f {
  let at = 1u + 4u * index;
  return mat4x4f(poseTexel(at), poseTexel(at + 1u), poseTexel(at + 2u), poseTexel(at + 3u));
}

struct Posed {
  @builtin(position) unused: vec4f,
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) tangent: vec4f,
}

@vertex
fn poseVertex(@builtin(vertex_index) index: u32, @location(4) restTangent: vec4f) -> Posed {
  let posed = posedVertex(index);
  return Posed(vec4f(0.0), posed[0], posed[1], vec4f(posed[2], restTangent.w));
}
