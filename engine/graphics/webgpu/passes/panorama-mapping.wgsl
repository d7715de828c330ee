// The top row is straight up, and the middle column is -Z.
fn panoramaUv(direction: vec3f) -> vec2f {
  // atan2(0, 0) is undefined.
  return vec2f(0.5 + atan2(direction.x, 1e-9 - direction.z) / 6.2831853, acos(clamp(direction.y, -1.0, 1.0)) / 3.14159265);
}

fn panoramaDirection(uv: vec2f) -> vec3f {
  let turn = (uv.x - 0.5) * 6.2831853;
  let fromUp = uv.y * 3.14159265;
  return vec3f(sin(turn) * sin(fromUp), cos(fromUp), -cos(turn) * sin(fromUp));
}
