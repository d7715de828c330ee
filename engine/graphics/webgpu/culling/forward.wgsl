// The forward pass's part for a mesh that is drawn by clusters.
#extend "../../raster/shading/forward.wgsl"
#import "./pull.wgsl"

@vertex
fn plainVertex(@builtin(vertex_index) number: u32) -> Fragment {
  let pulled = pull(number);
  var out = place(pulled.vertex, instances[pulled.vertex.instance].rows);
  out.fromEye -= liftOf(pulled, out.fromEye);
  return out;
}

@vertex
fn detailedVertex(@builtin(vertex_index) number: u32) -> DetailedFragment {
  let pulled = pull(number);
  var out = placeDetailed(pulled.vertex, pullDetails(pulled.index));
  out.fromEye -= liftOf(pulled, out.fromEye);
  return out;
}
