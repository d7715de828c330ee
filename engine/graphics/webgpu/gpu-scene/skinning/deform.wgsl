// Writes the posed vertices of one primitive.
#import "../../../raster/scene/pose.wgsl"
#import "../../../raster/scene/vertex-layout.ts" as vertex
#import "../../device/workgroup.ts" as workgroup

const DETAIL_WORDS: u32 = vertex::Detail.length;
const DETAIL_TANGENT: u32 = vertex::Detail.tangent;

@group(0) @binding(0) var<storage> words: array<u32>;
@group(0) @binding(1) var<storage> palette: array<mat4x4f>;
@group(0) @binding(2) var<storage> weights: array<f32>;
@group(0) @binding(3) var<storage, read_write> positions: array<f32>;
@group(0) @binding(4) var<storage, read_write> normals: array<vec2u>;
@group(0) @binding(5) var<storage, read_write> details: array<u32>;

fn poseWord(at: u32) -> u32 {
  return words[at];
}

fn morphWeight(index: u32) -> f32 {
  return weights[index];
}

fn jointMatrix(index: u32) -> mat4x4f {
  return palette[index];
}

// Writes the position and the normal, and returns the tangent.
fn deformVertex(vertex: u32) -> vec3f {
  let posed = posedVertex(vertex);
  positions[3u * vertex] = posed[0].x;
  positions[3u * vertex + 1u] = posed[0].y;
  positions[3u * vertex + 2u] = posed[0].z;
  normals[vertex] = vec2u(pack2x16snorm(posed[1].xy), pack2x16snorm(vec2f(posed[1].z, 0)));
  return posed[2];
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn deform(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&normals)) {
    _ = deformVertex(id.x);
  }
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn deformWithTangents(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&normals)) {
    let at = id.x * DETAIL_WORDS + DETAIL_TANGENT;
    details[at] = pack4x8snorm(vec4f(deformVertex(id.x), unpack4x8snorm(details[at]).w));
  }
}
