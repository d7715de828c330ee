// The G-buffer's part for a mesh that is drawn by clusters. No such mesh bends.
#extend "../passes/gbuffer/draw.wgsl"
#import "./pull.wgsl"

fn liftedDrawn(pulled: Pulled) -> Drawn {
  var drawn = drawnAt(pulled.vertex, pulled.vertex.position);
  let lift = liftOf(pulled, drawn.fromEye);
  drawn.fromEye -= lift;
  drawn.last.w -= dot(lift, frame.forward);
  return drawn;
}

@vertex
fn plainDrawn(@builtin(vertex_index) number: u32) -> Drawn {
  return liftedDrawn(pull(number));
}

@vertex
fn detailedDrawn(@builtin(vertex_index) number: u32) -> Drawn {
  let pulled = pull(number);
  return withAlpha(liftedDrawn(pulled), pullDetails(pulled.index));
}
