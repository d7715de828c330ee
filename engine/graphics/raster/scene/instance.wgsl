#import "./material-wgsl.ts#record"
#import "./material-wgsl.ts#instanceLoader"

// One part of one body. `instanceMaterial(index)` loads its material.
struct Instance {
  // The rows of the map from its mesh to the scene, less the scene's origin.
  rows: mat3x4f,
  material: Material,
}

struct Vertex {
  @location(0) instance: u32,
  @location(1) position: vec3f,
  @location(2) normal: vec4f,
}

struct VertexDetails {
  // The first two sets of texture coordinates.
  @location(3) uvs: vec4f,
  @location(4) tangent: vec4f,
  @location(5) color: vec4f,
  // The other three, which hold junk where the mesh has none.
  @location(6) laterUvs: vec4f,
  @location(7) lastUv: vec2f,
}

@group(0) @binding(1) var<storage> instances: array<Instance>;

fn rowsOf(index: u32) -> mat3x4f {
  return instances[index].rows;
}
