// Draws the occluders' depth, on the very samples that the forward pass will cover.
#import "../../raster/frame.wgsl"
#import "./pull.wgsl"

struct Placed {
  @builtin(position) @invariant pixel: vec4f,
}

fn placed(vertex: Vertex) -> Placed {
  return Placed(frame.matrix * vec4f(vec4f(vertex.position, 1.0) * instances[vertex.instance].rows, 1.0));
}

@vertex
fn wholeOccluder(vertex: Vertex) -> Placed {
  return placed(vertex);
}

@vertex
fn pulledOccluder(@builtin(vertex_index) number: u32) -> Placed {
  return placed(pull(number).vertex);
}
