// Leaves are ordered by tree and then by a Morton code of 48 bits, in three stable sorts, the least part first.
#import "../../../device/parallel/morton.wgsl"
#import "./cluster.wgsl"
#import "../../../device/workgroup.ts" as workgroup

// 0 and 1 for the halves of the code, and 2 for the tree.
override PART = 0u;

@group(0) @binding(0) var<storage> leaves: array<Cluster>;
// For each tree, the low corner of a cube around the middles of its leaves, and the inverse of its side.
@group(0) @binding(1) var<storage> cubes: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> keys: array<u32>;
@group(0) @binding(3) var<storage, read_write> order: array<u32>;

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn sortKeys(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&order)) {
    return;
  }
  if (PART == 0u) {
    order[id.x] = id.x;
  }
  let leaf = leaves[order[id.x]];
  let cube = cubes[leaf.state];
  let cell = vec3u(saturate(((leaf.low + leaf.high) / 2.0 - cube.xyz) * cube.w) * 65535.0);
  keys[id.x] = select(mortonCode((cell >> vec3u(8u * PART)) & vec3u(255u)), leaf.state, PART == 2u);
}
