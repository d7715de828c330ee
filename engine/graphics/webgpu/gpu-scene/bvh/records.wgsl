// What the builder writes and the queries read.
#import "../material.wgsl"

// A link is a node's index, or one of these plus the index of a triangle or of a body's first instance.
const TRIANGLE_LINK = 0x80000000u;
const BODY_LINK = 0xc0000000u;
const NO_LINK = 0xffffffffu;
// Triangle 0, a point that no query finds: the child that a tree of under two leaves lacks.
const EMPTY_LINK = TRIANGLE_LINK;

// The boxes of both children. The root of the tree over bodies is node 0.
struct TreeNode {
  leftLow: vec3f,
  left: u32,
  leftHigh: vec3f,
  right: u32,
  rightLow: vec3f,
  rightHigh: vec3f,
}

// In its mesh's space and order. A leaf is a chain of them, so building a tree moves none.
struct MeshTriangle {
  a: vec3f,
  next: u32,
  b: vec3f,
  // Its instance, counted from its body's first.
  part: u32,
  c: vec3f,
}

// An instance's flags, as in instance-records.ts.
const TRACE_ALL = 0u;
const TRACE_SHADOWS = 1u;
const TRACE_GI = 2u;
// Neither glass nor blended.
const TRACE_OPAQUE = 4u;
const TRACED_MASKED = 8u;
const TRACED_BLENDED = 16u;
const TRACED_DOUBLE_SIDED = 64u;
const TRACED_MIRRORED = 128u;
const TRACED_SHORT_INDICES = 256u;
// Its mesh is a box shape's.
const TRACED_BOX = 512u;
// For a mask only: the side that is met must be one that is drawn.
const TRACE_FACING = 1024u;

// One part of one body. A body's parts follow one another.
struct TracedInstance {
  // The rows of the map from its mesh to the scene.
  rows: mat3x4f,
  // The rows of the inverse, without the translation.
  inverse: mat3x4f,
  // A step in the mesh, scaled by this, is no longer than it is in the scene.
  stretch: vec3f,
  root: u32,
  material: Material,
  flags: u32,
  firstTriangle: u32,
  triangleCount: u32,
  // Places in the words. The last three are 0 where it has none.
  indices: u32,
  normals: u32,
  details: u32,
  laterUvs: u32,
  maps: u32,
}

// The corner of a triangle, from the word that holds it.
fn indexIn(word: u32, corner: u32, short: bool) -> u32 {
  return select(word, (word >> (16u * (corner & 1u))) & 0xffffu, short);
}
