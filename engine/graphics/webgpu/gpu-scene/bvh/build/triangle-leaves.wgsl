// Gathers the corners of the triangles of many meshes, and makes a leaf of each.
#import "../../../device/parallel/binary-search.wgsl"
#import "./cluster.wgsl"
#import "../../../device/workgroup.ts" as workgroup

struct Part {
  firstLeaf: u32,
  firstTriangle: u32,
  triangleCount: u32,
  tree: u32,
  // Its place among the parts of its mesh.
  index: u32,
  positions: u32,
  indices: u32,
  shortIndices: u32,
}

@group(0) @binding(0) var<storage, read_write> leaves: array<Cluster>;
@group(0) @binding(1) var<storage> parts: array<Part>;
@group(0) @binding(2) var<storage> words: array<u32>;
@group(0) @binding(3) var<storage, read_write> triangles: array<MeshTriangle>;

fn searchedAt(index: u32) -> u32 {
  return parts[index].firstLeaf;
}

fn positionOf(part: Part, corner: u32) -> vec3f {
  let at = part.positions + 3u * indexIn(words[part.indices + (corner >> part.shortIndices)], corner, part.shortIndices != 0u);
  return bitcast<vec3f>(vec3u(words[at], words[at + 1u], words[at + 2u]));
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn triangleLeaves(@builtin(global_invocation_id) id: vec3u) {
  let part = parts[countAtMost(id.x, arrayLength(&parts)) - 1u];
  let index = id.x - part.firstLeaf;
  if (index >= part.triangleCount) {
    return;
  }
  let a = positionOf(part, 3u * index);
  let b = positionOf(part, 3u * index + 1u);
  let c = positionOf(part, 3u * index + 2u);
  triangles[part.firstTriangle + index] = MeshTriangle(a, NO_LINK, b, part.index, c);
  let low = min(min(a, b), c);
  let high = max(max(a, b), c);
  leaves[id.x] = leafCluster(low, high, max(abs(low), abs(high)), TRIANGLE_LINK + part.firstTriangle + index, part.tree);
}
