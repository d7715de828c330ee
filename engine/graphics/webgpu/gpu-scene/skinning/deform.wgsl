// Morphs and then skins one primitive, as `deform` in world/deformation.ts does, which describes the words.
#import "../../../../world/deformation.ts" as deformation
#import "../../../raster/scene/vertex-layout.ts" as vertex
#import "../../device/workgroup.ts" as workgroup

const VERTEX_WORDS: u32 = deformation::VERTEX_WORDS;
const VERTEX_LISTS: u32 = deformation::VERTEX_LISTS;
const INFLUENCE_WORDS: u32 = deformation::INFLUENCE_WORDS;
const OFFSET_WORDS: u32 = deformation::OFFSET_WORDS;
const DETAIL_WORDS: u32 = vertex::Detail.length;
const DETAIL_TANGENT: u32 = vertex::Detail.tangent;

@group(0) @binding(0) var<storage> words: array<u32>;
@group(0) @binding(1) var<storage> palette: array<mat4x4f>;
@group(0) @binding(2) var<storage> weights: array<f32>;
@group(0) @binding(3) var<storage, read_write> positions: array<f32>;
@group(0) @binding(4) var<storage, read_write> normals: array<vec2u>;
@group(0) @binding(5) var<storage, read_write> details: array<u32>;

fn vectorAt(at: u32) -> vec3f {
  return bitcast<vec3f>(vec3u(words[at], words[at + 1u], words[at + 2u]));
}

fn vectorsAt(at: u32) -> mat3x3f {
  return mat3x3f(vectorAt(at), vectorAt(at + 3u), vectorAt(at + 6u));
}

// Zero stays zero, which is how a primitive without normals is told.
fn unit(vector: vec3f) -> vec3f {
  let largest = max(abs(vector.x), max(abs(vector.y), abs(vector.z)));
  return select(vec3f(), normalize(vector / largest), largest > 1e-36);
}

// Writes the position and the normal, and returns the tangent.
fn deformVertex(vertex: u32) -> vec3f {
  let at = vertex * VERTEX_WORDS;
  let first = words[at + VERTEX_LISTS];
  let middle = words[at + VERTEX_LISTS + 1u];
  let end = words[at + VERTEX_LISTS + 2u];
  var vectors = vectorsAt(at);
  for (var offset = middle; offset < end; offset += OFFSET_WORDS) {
    let weight = weights[words[offset]];
    if (weight != 0.0) {
      vectors += vectorsAt(offset + 1u) * weight;
    }
  }
  var joint = mat4x4f(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1) * f32(first == middle);
  for (var influence = first; influence < middle; influence += INFLUENCE_WORDS) {
    joint += palette[words[influence]] * bitcast<f32>(words[influence + 1u]);
  }
  let turn = mat3x3f(joint[0].xyz, joint[1].xyz, joint[2].xyz);
  let cofactors = mat3x3f(cross(turn[1], turn[2]), cross(turn[2], turn[0]), cross(turn[0], turn[1]));
  let position = turn * vectors[0] + joint[3].xyz;
  let normal = unit(cofactors * vectors[1]) * select(1.0, -1.0, dot(turn[0], cofactors[0]) < 0.0);
  positions[3u * vertex] = position.x;
  positions[3u * vertex + 1u] = position.y;
  positions[3u * vertex + 2u] = position.z;
  normals[vertex] = vec2u(pack2x16snorm(normal.xy), pack2x16snorm(vec2f(normal.z, 0)));
  return turn * vectors[2];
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
    details[at] = pack4x8snorm(vec4f(unit(deformVertex(id.x)), unpack4x8snorm(details[at]).w));
  }
}
