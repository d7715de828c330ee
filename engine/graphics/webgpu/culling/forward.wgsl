// The forward pass's part for a mesh that is drawn by clusters.
#extend "../passes/forward.wgsl"
#import "./pull.wgsl"

@vertex
fn plainVertex(@builtin(vertex_index) number: u32) -> Fragment {
  let vertex = pull(number).vertex;
  return place(vertex, instances[vertex.instance].rows);
}

@vertex
fn detailedVertex(@builtin(vertex_index) number: u32) -> DetailedFragment {
  let pulled = pull(number);
  return placeDetailed(pulled.vertex, pullDetails(pulled.index));
}
