// The G-buffer's part for a mesh that is drawn by clusters. No such mesh bends.
#extend "../passes/gbuffer/draw.wgsl"
#import "./pull.wgsl"

@vertex
fn plainDrawn(@builtin(vertex_index) number: u32) -> Drawn {
  let vertex = pull(number).vertex;
  return drawnAt(vertex, vertex.position);
}

@vertex
fn detailedDrawn(@builtin(vertex_index) number: u32) -> Drawn {
  let pulled = pull(number);
  return withAlpha(drawnAt(pulled.vertex, pulled.vertex.position), pullDetails(pulled.index));
}
