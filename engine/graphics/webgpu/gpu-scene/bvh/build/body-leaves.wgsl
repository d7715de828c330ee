// Makes a leaf of the TLAS for each body.
#import "./body-leaf.wgsl"
#import "../../../device/workgroup.ts" as workgroup

@group(0) @binding(0) var<storage, read_write> leaves: array<Cluster>;
// The first instance of each.
@group(0) @binding(1) var<storage> bodies: array<u32>;
@group(0) @binding(2) var<storage> instances: array<TracedInstance>;
@group(0) @binding(3) var<storage> nodes: array<BvhNode>;

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn bodyLeaves(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&bodies)) {
    return;
  }
  leaves[id.x] = bodyLeaf(bodies[id.x]);
}
