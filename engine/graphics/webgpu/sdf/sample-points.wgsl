#import "../device/workgroup.ts" as workgroup

// Follows query.wgsl. Each point, less the grid's origin, is replaced by its answer.
struct Query {
  point: vec3f,
  distance: f32,
  inGrid: f32,
}

@group(0) @binding(0) var<storage, read_write> queries: array<Query>;

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn samplePoints(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&queries)) {
    return;
  }
  let found = sdfSampleLocal(queries[id.x].point);
  queries[id.x] = Query(found.normal, found.distance, f32(found.inGrid));
}
