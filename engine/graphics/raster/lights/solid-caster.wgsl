#import "../fullscreen.wgsl"
#import "../scene/instance.wgsl"

@group(0) @binding(0) var<uniform> lightMatrix: mat4x4f;

fn project(vertex: Vertex) -> vec4f {
  let rows = rowsOf(vertex.instance);
  var position = vec4f(vertex.position, 1.0) * rows;
  // A corner that is kilometres away is rounded by millimetres. A ground is lowered by more, so as not to shade itself.
  position.y -= 4e-7 * length((vec4f(vertex.position, 0.0) * rows).xz);
  return lightMatrix * vec4f(position, 1.0);
}

@vertex
fn solid(vertex: Vertex) -> @builtin(position) vec4f {
  return project(vertex);
}
