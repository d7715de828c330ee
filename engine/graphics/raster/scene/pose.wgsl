// Morphs and then skins one vertex, as `deform` in world/deformation.ts does, which describes the words. The importer
// declares `poseWord`, `morphWeight` and `jointMatrix`.
#import "../../../world/deformation.ts" as deformation

const VERTEX_WORDS: u32 = deformation::VERTEX_WORDS;
const VERTEX_LISTS: u32 = deformation::VERTEX_LISTS;
const INFLUENCE_WORDS: u32 = deformation::INFLUENCE_WORDS;
const OFFSET_WORDS: u32 = deformation::OFFSET_WORDS;

fn vectorAt(at: u32) -> vec3f {
  return bitcast<vec3f>(vec3u(poseWord(at), poseWord(at + 1u), poseWord(at + 2u)));
}

fn vectorsAt(at: u32) -> mat3x3f {
  return mat3x3f(vectorAt(at), vectorAt(at + 3u), vectorAt(at + 6u));
}

// Zero stays zero, which is how a primitive without normals is told.
fn safelyUnit(vector: vec3f) -> vec3f {
  let largest = max(abs(vector.x), max(abs(vector.y), abs(vector.z)));
  return select(vec3f(), normalize(vector / largest), largest > 1e-36);
}

// Its position, its normal and its tangent.
fn posedVertex(vertex: u32) -> mat3x3f {
  let at = vertex * VERTEX_WORDS;
  let first = poseWord(at + VERTEX_LISTS);
  let middle = poseWord(at + VERTEX_LISTS + 1u);
  let end = poseWord(at + VERTEX_LISTS + 2u);
  var vectors = vectorsAt(at);
  for (var offset = middle; offset < end; offset += OFFSET_WORDS) {
    let weight = morphWeight(poseWord(offset));
    if (weight != 0.0) {
      vectors += vectorsAt(offset + 1u) * weight;
    }
  }
  var joint = mat4x4f(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1) * f32(first == middle);
  for (var influence = first; influence < middle; influence += INFLUENCE_WORDS) {
    joint += jointMatrix(poseWord(influence)) * bitcast<f32>(poseWord(influence + 1u));
  }
  let turn = mat3x3f(joint[0].xyz, joint[1].xyz, joint[2].xyz);
  let cofactors = mat3x3f(cross(turn[1], turn[2]), cross(turn[2], turn[0]), cross(turn[0], turn[1]));
  let position = turn * vectors[0] + joint[3].xyz;
  let normal = safelyUnit(cofactors * vectors[1]) * select(1.0, -1.0, dot(turn[0], cofactors[0]) < 0.0);
  return mat3x3f(position, normal, safelyUnit(turn * vectors[2]));
}
