#import "../../../raster/scene/material-wgsl.ts#tracedLoader"
#import "./records.wgsl"
#import "./layout.ts" as layout

@group(1) @binding(0) var<storage> tracedNodes: array<BvhNode>;
@group(1) @binding(1) var<storage> tracedTriangles: array<MeshTriangle>;
@group(1) @binding(2) var<storage> tracedInstances: array<TracedInstance>;
// Copies of the buffers of primitives.ts, and the records of traced-maps.ts.
@group(1) @binding(3) var<storage> tracedWords: array<u32>;

const NO_INSTANCE = 0xffffffffu;

struct Hit {
  // The distance is in lengths of the ray's direction.
  distance: f32,
  // NO_INSTANCE for a miss.
  instance: u32,
  // The triangle is counted from its instance's first.
  triangle: u32,
  // The weights of the second and third corners.
  barycentrics: vec2f,
  front: bool,
}

struct WorldTriangle {
  a: vec3f,
  b: vec3f,
  c: vec3f,
  // It has unit length, or is zero without an area. It points to the front, even in a mirrored instance.
  normal: vec3f,
}

// These marks lie on the stack under the nodes of a BLAS, and under everything.
const END_OF_BODY = 0xfffffffeu;
const END_OF_WALK = 0xfffffffdu;

var<private> tracedStack: array<u32, layout::STACK_LENGTH>;

// Zero stays zero, and no size of mesh overflows.
fn tracedUnit(v: vec3f) -> vec3f {
  let scaled = v / max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-37));
  return scaled * inverseSqrt(max(dot(scaled, scaled), 1e-37));
}

fn tracedHandedness(instance: u32) -> f32 {
  return select(1.0, -1.0, (tracedInstances[instance].flags & TRACED_MIRRORED) != 0u);
}

// The translation goes first, which keeps a small body far from the origin precise.
fn pointInMesh(instance: u32, point: vec3f) -> vec3f {
  let rows = &tracedInstances[instance].rows;
  return vec4f(point - vec3f((*rows)[0].w, (*rows)[1].w, (*rows)[2].w), 0.0) * tracedInstances[instance].inverse;
}

fn worldTriangle(instance: u32, index: u32) -> WorldTriangle {
  let rows = tracedInstances[instance].rows;
  let local = tracedTriangles[tracedInstances[instance].firstTriangle + index];
  let across = cross(vec4f(local.b - local.a, 0.0) * rows, vec4f(local.c - local.a, 0.0) * rows);
  let normal = tracedUnit(across) * tracedHandedness(instance);
  return WorldTriangle(vec4f(local.a, 1.0) * rows, vec4f(local.b, 1.0) * rows, vec4f(local.c, 1.0) * rows, normal);
}
