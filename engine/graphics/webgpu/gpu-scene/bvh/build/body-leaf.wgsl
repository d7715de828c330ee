// The importer binds `instances` and `nodes`.
#import "./cluster.wgsl"

// A body's leaf of the TLAS, from the root of its BLAS. `body` is its first instance.
fn bodyLeaf(body: u32) -> Cluster {
  let rows = instances[body].rows;
  let root = nodes[instances[body].root];
  let low = min(root.leftLow, root.rightLow);
  let high = max(root.leftHigh, root.rightHigh);
  let sizes = mat3x4f(abs(rows[0]), abs(rows[1]), abs(rows[2]));
  let middle = vec4f((low + high) / 2.0, 1.0) * rows;
  let reach = vec4f((high - low) / 2.0, 0.0) * sizes;
  return leafCluster(middle - reach, middle + reach, vec4f(max(abs(low), abs(high)), 1.0) * sizes, BODY_LINK + body, 0u);
}
