// Makes a leaf of the TLAS for each body, from the root of its BLAS.
#import "./cluster.wgsl"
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
  let body = bodies[id.x];
  let rows = instances[body].rows;
  let root = nodes[instances[body].root];
  let low = min(root.leftLow, root.rightLow);
  let high = max(root.leftHigh, root.rightHigh);
  let sizes = mat3x4f(abs(rows[0]), abs(rows[1]), abs(rows[2]));
  let middle = vec4f((low + high) / 2.0, 1.0) * rows;
  let reach = vec4f((high - low) / 2.0, 0.0) * sizes;
  leaves[id.x] = leafCluster(middle - reach, middle + reach, vec4f(max(abs(low), abs(high)), 1.0) * sizes, BODY_LINK + body, 0u);
}
