// What the builder writes and the queries read.
#import "../../../raster/scene/material.wgsl"
#import "./layout.ts" as layout

// A link is a node's index, or one of these plus the index of a triangle or of a body's first instance.
const TRIANGLE_LINK: u32 = layout::Link.Triangle;
const BODY_LINK: u32 = layout::Link.Body;
const NO_LINK: u32 = layout::Link.None;
// Triangle 0, a point that no query finds: the child that a tree of under two leaves lacks.
const EMPTY_LINK = TRIANGLE_LINK;

// The boxes of both children. The root of the TLAS is node 0.
struct BvhNode {
  leftLow: vec3f,
  left: u32,
  leftHigh: vec3f,
  right: u32,
  rightLow: vec3f,
  rightHigh: vec3f,
}

// Triangles are kept in their mesh's space and order. A leaf is a chain of them, so building a BLAS moves none.
struct MeshTriangle {
  a: vec3f,
  next: u32,
  b: vec3f,
  // Its instance, counted from its body's first.
  part: u32,
  c: vec3f,
}

// An instance's flags, which layout.ts explains. A ray's mask may hold those that begin with TRACE_.
const TRACE_ALL = 0u;
const TRACE_SHADOWS: u32 = layout::Flag.Shadows;
const TRACE_GI: u32 = layout::Flag.Gi;
const TRACE_OPAQUE: u32 = layout::Flag.Opaque;
const TRACED_MASKED: u32 = layout::Flag.Masked;
const TRACED_BLENDED: u32 = layout::Flag.Blended;
const TRACED_DOUBLE_SIDED: u32 = layout::Flag.DoubleSided;
const TRACED_MIRRORED: u32 = layout::Flag.Mirrored;
const TRACED_SHORT_INDICES: u32 = layout::Flag.ShortIndices;
const TRACED_BOX: u32 = layout::Flag.Box;
const TRACED_SOLID: u32 = layout::Flag.Solid;
const TRACE_FACING: u32 = layout::Flag.Facing;

// One part of one body. A body's parts follow one another.
struct TracedInstance {
  // The rows of the map from its mesh to the scene.
  rows: mat3x4f,
  // The rows of the inverse, without the translation.
  inverse: mat3x4f,
  // A step in the mesh, scaled by this, is no longer than it is in the scene.
  stretch: vec3f,
  root: u32,
  // What reflections show of its extensions: the exponent of Beer's law for a metre of its glass, and its coat's
  // strength and roughness in 16 bits each.
  absorption: vec3f,
  coat: u32,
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
