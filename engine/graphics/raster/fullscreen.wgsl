struct Fullscreen {
  @builtin(position) position: vec4f,
  // From (0, 0) at the top left to (1, 1).
  @location(0) uv: vec2f,
}

// One triangle that covers the viewport, at the far end of reversed depth.
@vertex
fn fullscreen(@builtin(vertex_index) index: u32) -> Fullscreen {
  let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
  return Fullscreen(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv);
}
